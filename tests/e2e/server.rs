//! What the tests' own servers share.

use std::process::Command;

/// Has the system kill the command's process when the thread that starts it ends, even by
/// `kill -9`. Only Linux can.
pub fn end_with_test(command: &mut Command) {
    #[cfg(target_os = "linux")]
    // SAFETY: `prctl` is safe between fork and exec, and the closure touches nothing else.
    unsafe {
        std::os::unix::process::CommandExt::pre_exec(command, || {
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
            Ok(())
        });
    }
    #[cfg(not(target_os = "linux"))]
    let _ = command;
}
