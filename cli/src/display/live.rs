//! The lines at the bottom of a terminal that say what is going on, and the output that scrolls
//! above them. Anywhere but on a terminal there are no such lines, and output goes straight out.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use console::{Term, truncate_str};
use indicatif::{ProgressBar, ProgressStyle};

use super::{lock, printable};

const FRAME: Duration = Duration::from_millis(100);
/// Work that is over sooner would only flicker.
const PATIENCE: Duration = Duration::from_millis(250);
const MOST_ROWS: usize = 16;
const SPINNER: [char; 8] = ['⠋', '⠙', '⠸', '⢰', '⣠', '⣄', '⡆', '⠇'];

static IS_ON: AtomicBool = AtomicBool::new(false);
static SCREEN: LazyLock<Mutex<Screen>> = LazyLock::new(|| {
    thread::spawn(|| {
        loop {
            thread::sleep(FRAME);
            lock(&SCREEN).paint();
        }
    });
    Mutex::new(Screen {
        bar: blank_bar(),
        work: Vec::new(),
        waiting: String::new(),
        is_painted: false,
    })
});

/// Something that takes time. It is asked once a frame, however fast it changes.
pub trait Work: Send + Sync {
    /// What to show, in at most `rows` lines of `columns`. The first gets a spinner and a clock.
    fn lines(&self, rows: usize, columns: usize) -> Vec<String>;
}

impl Work for String {
    fn lines(&self, _rows: usize, _columns: usize) -> Vec<String> {
        vec![self.clone()]
    }
}

/// Keeps its work on the screen until it is dropped.
#[must_use]
pub struct Shown(Arc<dyn Work>);

struct Screen {
    /// One bar holds the whole frame, so that a frame costs the same with any number of resources.
    bar: ProgressBar,
    /// Only the latest is shown.
    work: Vec<(Arc<dyn Work>, Instant)>,
    /// Standard output that goes out with the next frame.
    waiting: String,
    is_painted: bool,
}

/// Needs both streams on a terminal: a pipe's reader, such as `tee`, would write among our lines.
pub fn turn_on() {
    let is_possible = io::stdout().is_terminal() && !ProgressBar::no_length().is_hidden();
    IS_ON.store(is_possible, Ordering::Relaxed);
}

pub fn is_on() -> bool {
    IS_ON.load(Ordering::Relaxed)
}

/// Shows what the command is busy with, as in "Building the program".
pub fn busy(what: impl Into<String>) -> Shown {
    show(Arc::new(what.into()))
}

pub fn show(work: Arc<dyn Work>) -> Shown {
    if is_on() {
        lock(&SCREEN).work.push((work.clone(), Instant::now()));
    }
    Shown(work)
}

/// Takes the live lines away while `write` uses the terminal, to print or to ask.
pub fn aside<T>(write: impl FnOnce() -> T) -> T {
    if !is_on() {
        return write();
    }
    let mut screen = lock(&SCREEN);
    screen.wipe();
    write()
}

/// Writes styled text to standard output, at the latest with the next frame. A run goes on
/// whether or not anyone is reading.
pub fn scroll(text: &str) {
    if is_on() {
        let mut screen = lock(&SCREEN);
        if !screen.work.is_empty() {
            return screen.waiting.push_str(text);
        }
    }
    write_out(text);
}

fn blank_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{msg}").expect("the template is valid");
    ProgressBar::no_length().with_style(style)
}

fn write_out(text: &str) {
    _ = anstream::stdout().lock().write_all(text.as_bytes());
}

/// `8 s`, or `2 min 05 s`.
pub fn clock(time: Duration) -> String {
    match time.as_secs() {
        seconds @ ..60 => format!("{seconds} s"),
        seconds => format!("{} min {:02} s", seconds / 60, seconds % 60),
    }
}

/// `text` and then `end` on one line, with `text` cut in the middle if they do not fit: a label
/// ends with the name that tells it from the others.
pub fn fitted(text: &str, end: &str, columns: usize) -> String {
    let text = printable(text).replace(['\n', '\t'], " ");
    let room = columns.saturating_sub(console::measure_text_width(end));
    if console::measure_text_width(&text) <= room {
        return text + end;
    }
    let reversed = |text: &str| String::from_iter(text.chars().rev());
    let start = truncate_str(&text, room / 2, "");
    let tail = reversed(&truncate_str(
        &reversed(&text),
        room.saturating_sub(room / 2 + 1),
        "",
    ));
    truncate_str(&format!("{start}…{tail}{end}"), columns, "").into_owned()
}

impl Screen {
    fn paint(&mut self) {
        if !self.waiting.is_empty() {
            self.wipe();
        }
        let Some((work, since)) = self.work.last() else {
            return;
        };
        let time = since.elapsed();
        if time < PATIENCE && self.work.len() == 1 {
            return;
        }
        let (rows, columns) = Term::stderr().size();
        let (rows, columns) = (usize::from(rows), usize::from(columns));
        let mut lines = work.lines((rows / 2).clamp(1, MOST_ROWS), columns);
        if let Some(first) = lines.first_mut() {
            let spinner = SPINNER[(time.as_millis() / FRAME.as_millis()) as usize % SPINNER.len()];
            let clock = format!(" ({})", clock(time));
            *first = fitted(&format!("{spinner} {first}"), &clock, columns);
        }
        self.bar.set_message(lines.join("\n"));
        self.is_painted = true;
    }

    /// Clears the live lines until the next frame, and lets out what waited behind them.
    fn wipe(&mut self) {
        if std::mem::take(&mut self.is_painted) {
            std::mem::replace(&mut self.bar, blank_bar()).finish_and_clear();
        }
        write_out(&std::mem::take(&mut self.waiting));
    }
}

impl Drop for Shown {
    fn drop(&mut self) {
        if is_on() {
            let mut screen = lock(&SCREEN);
            screen.work.retain(|(work, _)| !Arc::ptr_eq(work, &self.0));
            screen.wipe();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_never_outgrows_the_terminal() {
        let label = "creating aws.ec2.Instance \"倉庫\tweb-1\"";
        assert_eq!(fitted(label, " (3 s)", 24), "creating … web-1\" (3 s)");
        for columns in 0..50 {
            let line = fitted(label, " (3 s)", columns);
            assert!(console::measure_text_width(&line) <= columns, "{line}");
        }
    }
}
