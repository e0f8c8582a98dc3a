//! Shows a provider's download: a line at its start and its end, and live progress in between.

use std::cell::RefCell;
use std::sync::Arc;

use indicatif::{HumanBytes, ProgressBar};
use pentaform_provider_terraform::Event;

use super::live::{self, Shown, Work};
use crate::report;

#[derive(Default)]
pub struct Progress(RefCell<Option<(ProgressBar, Shown)>>);

impl Progress {
    pub fn show(&self, event: Event) {
        let mut download = self.0.borrow_mut();
        match event {
            Event::Downloading { provider, size } => {
                let amount = size.map(|size| format!(" ({})", HumanBytes(size)));
                let amount = amount.unwrap_or_default();
                report::tell(format_args!("Downloading {provider}{amount}"));
                let meter = ProgressBar::hidden();
                size.inspect(|size| meter.set_length(*size));
                *download = Some((meter.clone(), live::show(Arc::new(meter))));
            }
            Event::Received(bytes) => download.iter().for_each(|(meter, _)| meter.inc(bytes)),
            Event::Downloaded { provider, signer } => {
                *download = None;
                report::tell(match signer {
                    Some(key) => format!("Verified {provider}, signed by the key {key}"),
                    None => format!("Verified the checksums of {provider}"),
                });
            }
            Event::Warning(message) => report::warn(message),
        }
    }
}

impl Work for ProgressBar {
    fn lines(&self, _rows: usize, _columns: usize) -> Vec<String> {
        let (done, speed) = (
            HumanBytes(self.position()),
            HumanBytes(self.per_sec() as u64),
        );
        vec![match self.length().map(HumanBytes) {
            Some(all) => format!(
                "{done} of {all}, {speed}/s, {} left",
                live::clock(self.eta())
            ),
            None => format!("{done}, {speed}/s"),
        }]
    }
}
