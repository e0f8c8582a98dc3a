//! `pentaform key`: the user's own key, and who can open a stack's secrets.

mod change;

use std::collections::BTreeSet;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use pentaform_runtime::state::{Access, Keyring, PASSPHRASE, abbreviated, recipient};
use serde_json::json;

use self::change::Change;
use crate::args::Global;
use crate::report::{self, warn};
use crate::stack::{Stack, own_keyring};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print your public key
    Show,
    /// Make your own key, unless you have one, and print its public key
    New {
        /// Keep nothing, and print a new private key instead, for PENTAFORM_KEY in CI
        #[arg(long)]
        print: bool,
    },
    /// List who can open the stack's secrets
    #[command(alias = "ls")]
    List,
    /// Let the owners of these age public keys open the stack's secrets
    Add {
        /// As `pentaform key show` prints them
        #[arg(required = true, value_name = "PUBLIC_KEY")]
        recipients: Vec<String>,
    },
    /// Remove a recipient, and rotate
    #[command(alias = "remove")]
    Rm {
        /// A public key, enough of its start to tell it from the others, or `passphrase`
        recipient: String,
        /// Go ahead even if you could no longer open the secrets yourself
        #[arg(long)]
        force: bool,
    },
    /// Let a passphrase open the stack's secrets, or change it
    Passphrase,
    /// Seal the stack's secrets again with a new data key, for the recipients in its file
    Rotate,
}

impl Command {
    pub fn run(self, global: &Global) -> Result<ExitCode> {
        match self {
            Command::Show => show()?,
            Command::New { print: true } => {
                let identity = Keyring::generate();
                let public = Keyring::given(&identity).public_keys()?.concat();
                let private = identity.trim();
                let json = json!({"publicKey": public, "privateKey": private});
                report::result(&json, format_args!("# public key: {public}\n{private}"))?;
            }
            Command::New { print: false } => {
                own_keyring()?.ensure()?;
                show()?;
            }
            Command::List => list(global)?,
            Command::Add { recipients } => {
                let added = recipients.iter().map(|text| recipient(text));
                let added: BTreeSet<String> = added.collect::<Result<_, _>>()?;
                let mut change = Change::open(global)?;
                if change.wanted.is_empty() {
                    change.wanted = change.keyring.alone()?;
                }
                change.add(added);
                change.make(global)?;
            }
            Command::Rm { recipient, force } => {
                let mut change = Change::open(global)?;
                change.remove(&recipient)?;
                change.may_lock_out = force;
                change.make(global)?;
            }
            Command::Passphrase => {
                let mut change = Change::open(global)?;
                change.add([PASSPHRASE.to_owned()].into());
                change.new_passphrase = true;
                change.rotate = change.holders().contains(PASSPHRASE);
                change.make(global)?;
            }
            Command::Rotate => {
                let mut change = Change::open(global)?;
                ensure!(!change.wanted.is_empty(), "the stack has no key to rotate");
                change.rotate = true;
                change.make(global)?;
            }
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn show() -> Result<()> {
    let keyring = own_keyring()?;
    keyring.take_notice().inspect(|notice| warn(notice));
    let keys = keyring.public_keys()?;
    ensure!(!keys.is_empty(), "you have no key; run `pentaform key new`");
    Ok(report::result(&keys, keys.join("\n"))?)
}

fn list(global: &Global) -> Result<()> {
    let stack = Stack::here(&global.stack)?;
    let change = Change::new(stack.state(Access::Outline)?, stack)?;
    let (own, holders) = (change.keyring.public_keys()?, change.holders());
    (change.stack.key_drift(&change.state)?).inspect(|drift| warn(drift));
    let (mut rows, mut text) = (Vec::new(), String::new());
    for one in holders.union(&change.wanted) {
        let (yours, has_key) = (own.contains(one), holders.contains(one));
        rows.push(json!({"recipient": one, "yours": yours, "hasKey": has_key}));
        let mark = match (yours, has_key) {
            (true, true) => "  (you)",
            (true, false) => "  (you)  (nothing is sealed for it yet)",
            (false, true) => "",
            (false, false) => "  (nothing is sealed for it yet)",
        };
        text += &format!("{}{mark}\n", abbreviated(one));
    }
    Ok(report::result(&rows, text)?)
}
