//! A program that says its lines, whatever they are.

use std::io::{self, BufRead, BufReader, Write};
use std::net::Shutdown;
use std::os::unix::net::UnixStream;

use serde_json::Value as Json;

use crate::Program;

pub fn play<T>(script: &str, run: impl FnOnce(Program) -> T) -> T {
    let (ours, theirs) = UnixStream::pair().unwrap();
    std::thread::scope(|scope| {
        scope.spawn(|| {
            // An error only means that the engine has ended the run.
            let _ = speak(script, &theirs);
            let _ = theirs.shutdown(Shutdown::Write);
            let _ = io::copy(&mut &theirs, &mut io::sink());
        });
        run(Program::Connected(ours))
    })
}

/// Waits for the engine where a core would. A `return` that names no node answers the open call.
fn speak(script: &str, mut socket: &UnixStream) -> Option<()> {
    let heard = BufReader::new(socket).lines().map_while(Result::ok);
    let mut heard = heard.map(|line| line.parse::<Json>().unwrap());
    let mut called = Json::Null;
    for line in script.lines() {
        let mut message = line.parse::<Json>().unwrap_or_default();
        let mut line = line.to_owned();
        if message["type"] == "return" && message["node"].is_null() {
            message["node"] = called.clone();
            line = message.to_string();
        }
        socket.write_all((line + "\n").as_bytes()).ok()?;
        match message["type"].as_str() {
            Some("done" | "return") => {
                called = heard.find(|it| it["type"] == "call")?["node"].take()
            }
            Some("wait") => _ = heard.find(|it| it["type"] == "result")?,
            _ => {}
        }
    }
    Some(())
}
