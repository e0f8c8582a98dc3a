//! Which cluster an object is in.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Home {
    pub server: String,
    /// That of the namespace `kube-system`, which lasts as long as the cluster. Not everyone may read it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub uid: Option<String>,
}

impl Home {
    /// An address can change, and can pass to another cluster, so it counts only without the uids.
    pub fn is(&self, other: &Home) -> bool {
        match (&self.uid, &other.uid) {
            (Some(own), Some(other)) => own == other,
            _ => self.server == other.server,
        }
    }
}

impl fmt::Display for Home {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.server.trim_end_matches('/'))?;
        match &self.uid {
            Some(uid) => write!(out, " (kube-system {uid})"),
            None => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_address_decides_only_where_a_uid_is_lacking() {
        let home = |server: &str, uid: Option<&str>| Home {
            server: server.to_owned(),
            uid: uid.map(str::to_owned),
        };
        let stored = home("a", Some("1"));
        assert!(stored.is(&home("b", Some("1"))) && stored.is(&home("a", None)));
        assert!(!stored.is(&home("a", Some("2"))) && !stored.is(&home("b", None)));
    }
}
