//! What a command costs, with every process that it starts.

use std::io::{self, Read, Seek};
use std::mem::MaybeUninit;
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{fs, thread};

use anyhow::{Context, Result, bail, ensure};

/// Times are in seconds.
#[derive(Debug, Clone, Copy, Default)]
pub struct Cost {
    /// User and system.
    pub cpu: f64,
    /// Of the first process alone, in ticks of 10 ms.
    pub own_cpu: f64,
    pub wall: f64,
    /// Resident megabytes of the largest process.
    pub peak: f64,
}

/// A process that outlives its parent then counts too.
pub fn adopt_orphans() -> io::Result<()> {
    #[cfg(target_os = "linux")]
    // SAFETY: this option takes one integer.
    if unsafe { libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1) } == 0 {
        return Ok(());
    }
    Err(io::Error::other("the benchmarks run only on Linux"))
}

/// Fails, with all that it printed, if the command does.
pub fn once(command: &mut Command) -> Result<Cost> {
    let mut printed = tempfile::tempfile()?;
    let command = (command.stdin(Stdio::null()))
        .stdout(printed.try_clone()?)
        .stderr(printed.try_clone()?);
    let start = Instant::now();
    let child = command.spawn();
    let pid = (child.with_context(|| format!("cannot start {:?}", command.get_program()))?).id();
    let mut info = MaybeUninit::zeroed();
    // SAFETY: `info` has room for the answer. The process stays, so that its times can be read.
    unsafe {
        libc::waitid(
            libc::P_PID,
            pid,
            info.as_mut_ptr(),
            libc::WEXITED | libc::WNOWAIT,
        )
    };
    let mut cost = Cost {
        wall: start.elapsed().as_secs_f64(),
        own_cpu: own_cpu(pid)?,
        ..Cost::default()
    };
    let status = reap(pid.try_into()?, 0, &mut cost).context("the process has vanished")?;
    // Whatever ends with it needs a moment to.
    thread::sleep(std::time::Duration::from_millis(50));
    while reap(-1, libc::WNOHANG, &mut cost).is_some() {}
    if status != 0 {
        let mut text = String::new();
        printed.rewind()?;
        printed.read_to_string(&mut text)?;
        let words = Vec::from_iter(command.get_args());
        bail!("{:?} {words:?} failed:\n{text}", command.get_program());
    }
    Ok(cost)
}

/// Adds an ended process to `cost`, and gives its status.
fn reap(pid: libc::pid_t, flags: i32, cost: &mut Cost) -> Option<i32> {
    let (mut status, mut usage) = (0, MaybeUninit::<libc::rusage>::zeroed());
    // SAFETY: both pointers have room for their answers, and zeroes are a valid `rusage`.
    let usage = unsafe {
        (libc::wait4(pid, &mut status, flags, usage.as_mut_ptr()) > 0).then_some(())?;
        usage.assume_init()
    };
    cost.cpu += cpu(&usage);
    cost.peak = cost.peak.max(usage.ru_maxrss as f64 * 1024.0 / 1e6);
    Some(status)
}

fn cpu(usage: &libc::rusage) -> f64 {
    let seconds = |time: libc::timeval| time.tv_sec as f64 + time.tv_usec as f64 / 1e6;
    seconds(usage.ru_utime) + seconds(usage.ru_stime)
}

fn own_cpu(pid: u32) -> Result<f64> {
    let stat = fs::read_to_string(format!("/proc/{pid}/stat"))?;
    // The name in brackets may hold spaces. `utime` and `stime` are the 12th and 13th after it.
    let after_name = stat.rsplit(')').next().unwrap_or_default();
    let ticks = after_name.split_whitespace().skip(11).take(2);
    let ticks = ticks
        .map(str::parse::<f64>)
        .collect::<Result<Vec<_>, _>>()?;
    ensure!(ticks.len() == 2, "cannot read the times in {stat:?}");
    Ok(ticks.iter().sum::<f64>() / 100.0)
}

impl Cost {
    /// One after the other.
    pub fn then(self, next: Cost) -> Cost {
        Cost {
            cpu: self.cpu + next.cpu,
            own_cpu: self.own_cpu + next.own_cpu,
            wall: self.wall + next.wall,
            peak: self.peak.max(next.peak),
        }
    }
}
