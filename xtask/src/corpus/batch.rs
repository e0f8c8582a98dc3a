//! Which schemas share a build.

use crate::case::Case;

/// A build's fixed cost is lost in that of so much schema, and a failure makes the rest build again.
const BATCH_BYTES: usize = 2 << 20;

/// Batches of the cases in their order. A large schema is alone in its batch.
pub fn split(cases: Vec<Case>) -> Vec<Vec<Case>> {
    let (large, small): (Vec<_>, Vec<_>) =
        (cases.into_iter()).partition(|case| case.schema.bytes.len() > BATCH_BYTES);
    let mut batches: Vec<Vec<Case>> = Vec::new();
    let mut room = 0;
    for case in small {
        let size = case.schema.bytes.len();
        match batches.last_mut().filter(|_| size <= room) {
            Some(batch) => batch.push(case),
            None => {
                batches.push(vec![case]);
                room = BATCH_BYTES;
            }
        }
        room -= size;
    }
    batches.extend(large.into_iter().map(|case| vec![case]));
    batches
}
