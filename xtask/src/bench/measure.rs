//! What a command costs, with every process that it starts.

use std::io::{self, Read, Seek};
use std::mem::MaybeUninit;
use std::process::{Command, Stdio};
use std::thread;
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};

/// Times are in seconds.
#[derive(Debug, Clone, Copy, Default)]
pub struct Cost {
    /// User and system.
    pub cpu: f64,
    /// Of the first process alone.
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

/// By the process's own clock, as the times in `/proc` are too coarse for a short run.
fn own_cpu(pid: u32) -> Result<f64> {
    let (mut clock, mut time) = (0, MaybeUninit::<libc::timespec>::zeroed());
    // SAFETY: both pointers have room for their answers, and zeroes are a valid `timespec`.
    let time = unsafe {
        let is_read = libc::clock_getcpuclockid(pid.try_into()?, &mut clock) == 0
            && libc::clock_gettime(clock, time.as_mut_ptr()) == 0;
        ensure!(is_read, "cannot read the CPU time of process {pid}");
        time.assume_init()
    };
    Ok(time.tv_sec as f64 + time.tv_nsec as f64 / 1e9)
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
