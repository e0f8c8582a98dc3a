//! Shows a provider's download on standard error: a bar on a terminal, and otherwise plain lines.

use std::cell::RefCell;

use anstream::eprintln;
use indicatif::{HumanBytes, ProgressBar, ProgressFinish, ProgressStyle};
use pentaform_provider_terraform::Event;

use crate::report;

const WITH_SIZE: &str = "{wide_bar} {bytes} of {total_bytes}, {bytes_per_sec}, {eta} left";
const WITHOUT_SIZE: &str = "{spinner} {bytes}, {bytes_per_sec}";

#[derive(Default)]
pub struct Progress {
    /// It is drawn only on a terminal, and is wiped when it is dropped.
    bar: RefCell<Option<ProgressBar>>,
}

impl Progress {
    pub fn show(&self, event: Event) {
        let mut bar = self.bar.borrow_mut();
        match event {
            Event::Downloading { provider, size } => {
                let amount = size.map(|size| format!(" ({})", HumanBytes(size)));
                eprintln!("Downloading {provider}{}", amount.unwrap_or_default());
                *bar = Some(new_bar(size));
            }
            Event::Received(bytes) => bar.iter().for_each(|bar| bar.inc(bytes)),
            Event::Downloaded { provider, signer } => {
                *bar = None;
                match signer {
                    Some(key) => eprintln!("Verified {provider}, signed by the key {key}"),
                    None => eprintln!("Verified the checksums of {provider}"),
                }
            }
            Event::Warning(message) => report::warn(message),
        }
    }
}

fn new_bar(size: Option<u64>) -> ProgressBar {
    let (bar, template) = match size {
        Some(size) => (ProgressBar::new(size), WITH_SIZE),
        None => (ProgressBar::no_length(), WITHOUT_SIZE),
    };
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    bar.with_style(style).with_finish(ProgressFinish::AndClear)
}
