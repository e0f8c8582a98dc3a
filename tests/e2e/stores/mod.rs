//! The stores: what each must do, what only S3 does, and the commands on top of them.
//! S3 is moto, on loopback.

mod bucket;
mod commands;
mod compliance;
mod fixtures;
mod s3;
mod scenarios;

use std::fs::{self, File};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use pentaform_runtime::state::{Batch, SqliteStore, Store};

use crate::project::{Project, empty_folder, repository};
use bucket::Bucket;

/// Two resources with a secret. With `gated`, a third that waits until there is a file `go`.
const PROGRAM: &str = r#"
import pentaform as pf
import pentaform_host as host

password = host.Password("password")
last = host.File("settings", path="settings.env", content=password.result)
for i in range(pf.config.get_int("files", 0)):
    last = host.File(f"f{i}", path=f"out/{i}", content="x", opts=pf.ResourceOptions(depends_on=[last]))
if pf.config.get_int("gated", 0):
    script = "echo >> started; for i in $(seq 3000); do [ -e go ] && break; sleep 0.1; done"
    host.Command("gate", create=script, opts=pf.ResourceOptions(depends_on=[last]))
pf.output("password", password.result)
"#;

#[derive(Clone, Copy, Debug)]
pub enum Kind {
    Sqlite,
    S3,
}

/// One test a store.
#[macro_export]
macro_rules! on_each_store {
    ($($test:ident),* $(,)?) => {$(
        mod $test {
            use $crate::stores::{Kind, Site};

            #[test]
            fn sqlite() {
                super::$test(Site::new(stringify!($test), Kind::Sqlite));
            }

            #[test]
            fn s3() {
                super::$test(Site::new(stringify!($test), Kind::S3));
            }
        }
    )*};
}

/// A project named `shop`, and the place where its stack `dev` keeps state.
pub struct Site {
    pub project: Project,
    pub bucket: Option<Bucket>,
}

impl Site {
    pub fn new(test: &str, kind: Kind) -> Site {
        let mut project = Project::at(empty_folder(&format!("stores/{test}-{kind:?}")));
        project.write(
            "pentaform.toml",
            "format = 1\nname = 'shop'\nlanguage = 'python'\n[packages.host]\nsource = 'host'\n",
        );
        project.write("__main__.py", PROGRAM);
        let key = fs::read_to_string(repository().join("tests/fixtures/format-1/key.txt"));
        project.env = vec![("PENTAFORM_KEY", key.unwrap()), ("USER", "ada".to_owned())];
        let mut site = Site {
            project,
            bucket: None,
        };
        if let Kind::S3 = kind {
            site.share(test);
        }
        site
    }

    /// Names a new, empty bucket as the store.
    pub fn share(&mut self, test: &str) {
        self.project.env.extend(bucket::variables());
        self.bucket = Some(Bucket::create(test));
        self.configure("");
    }

    pub fn configure(&self, settings: &str) {
        let store = (self.bucket.iter()).map(|it| format!("[pentaform]\nstore = '{}'", it.url()));
        let text = format!("{settings}\n{}", store.collect::<String>());
        self.project.write("pentaform.dev.toml", &text);
    }

    pub fn store(&self) -> Box<dyn Store> {
        let file = self.project.dir.join(".pentaform/state/dev.db");
        match &self.bucket {
            Some(bucket) => Box::new(bucket.store("a test")),
            None => Box::new(SqliteStore::new(file)),
        }
    }

    pub fn locked_store(&self) -> Box<dyn Store> {
        let mut store = self.store();
        store.lock().unwrap();
        store
    }

    /// Starts `up`, with what it prints going to a file in the project.
    pub fn start_up(&self, log: &str) -> Child {
        let log = File::create(self.project.dir.join(log)).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_pentaform"));
        command
            .args(["up", "--yes"])
            .current_dir(&self.project.dir)
            .env("PENTAFORM_HOME", self.project.dir.join(".home"))
            .env("PENTAFORM_REGISTRY", "off")
            .envs(self.project.env.iter().cloned())
            .stdin(Stdio::null())
            .stdout(log.try_clone().unwrap())
            .stderr(log);
        crate::server::end_with_test(&mut command);
        command.spawn().unwrap()
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.project.dir.join(file)).unwrap_or_default()
    }

    /// Each resource as `name status`, sorted.
    pub fn resources(&self) -> Vec<String> {
        self.rows("state list", ["name", "status"], true)
    }

    /// Each run as `command result`, newest first.
    pub fn history(&self) -> Vec<String> {
        self.rows("stack history", ["command", "result"], false)
    }

    fn rows(&self, command: &str, fields: [&str; 2], sort: bool) -> Vec<String> {
        let rows = self.project.json(command);
        let mut rows: Vec<_> = (rows.as_array().unwrap().iter())
            .map(|row| fields.map(|field| row[field].as_str().unwrap()).join(" "))
            .collect();
        if sort {
            rows.sort();
        }
        rows
    }
}

pub fn batch(entries: &[(&str, Option<&str>)]) -> Batch {
    let owned = |(name, body): &(&str, Option<&str>)| (name.to_string(), body.map(str::to_owned));
    entries.iter().map(owned).collect()
}

/// The limit only turns a hang into a failure.
#[track_caller]
pub fn wait_until(mut happened: impl FnMut() -> bool) {
    let start = Instant::now();
    while !happened() {
        assert!(start.elapsed().as_secs() < 240, "it never happened");
        std::thread::sleep(Duration::from_millis(100));
    }
}

#[track_caller]
pub fn fails_with<T>(result: Result<T, impl ToString>, text: &str) {
    let error = result.err().expect("it did not fail").to_string();
    assert!(error.contains(text), "no {text:?} in {error}");
}
