//! Sees to it that no process outlives its run, even one that left its process group, and even on Ctrl-C.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustix::process::{
    Pid, Signal, WaitOptions, getpid, kill_process, kill_process_group, waitpid,
};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use wait4::{ResUse, Wait4};

use super::process_tree::{children, group_of, we_ignore};

pub struct Supervisor {
    /// The signal that asked us to stop, or 0.
    signal: Arc<AtomicUsize>,
    /// The process groups to leave alone: the runs in progress, our own, and those of any children that a
    /// shell handed us by `exec`.
    spared: Mutex<Vec<u64>>,
}

impl Supervisor {
    pub fn start() -> io::Result<Self> {
        let signal = Arc::new(AtomicUsize::new(0));
        // Under `nohup`, a hang-up must go on being ignored.
        for number in [SIGINT, SIGTERM]
            .into_iter()
            .chain((!we_ignore(SIGHUP)).then_some(SIGHUP))
        {
            signal_hook::flag::register_usize(number, signal.clone(), number as usize)?;
        }
        // Orphans then become our children and not init's, so they can be found.
        #[cfg(target_os = "linux")]
        rustix::process::set_child_subreaper(Some(getpid()))?;
        let spared = children(getpid())
            .into_iter()
            .chain([getpid()])
            .filter_map(group_of)
            .collect();
        Ok(Self {
            signal,
            spared: Mutex::new(spared),
        })
    }

    pub fn stop_signal(&self) -> Option<u8> {
        Some(self.signal.load(Relaxed) as u8).filter(|&signal| signal != 0)
    }

    pub(super) fn spawn(&self, command: &mut Command) -> io::Result<Child> {
        let mut spared = self.spared();
        let child = command.process_group(0).spawn()?;
        spared.push(child.id().into());
        Ok(child)
    }

    /// The child must not have been waited for, since only that keeps its id from being given to another.
    pub(super) fn end(&self, mut child: Child) -> io::Result<ResUse> {
        let group = u64::from(child.id());
        _ = kill_process_group(Pid::from_child(&child), Signal::KILL);
        _ = child.kill();
        let mut spared = self.spared();
        let ending = child.wait4();
        spared.retain(|other| *other != group);
        let is_stray =
            |process: &Pid| group_of(*process).is_some_and(|group| !spared.contains(&group));
        // Each one's children become ours in turn. One that we may not signal is given up on.
        let mut is_ended = |stray: &Pid| {
            kill_process(*stray, Signal::KILL).is_ok()
                && waitpid(Some(*stray), WaitOptions::empty()).is_ok()
        };
        while children(getpid())
            .into_iter()
            .filter(is_stray)
            .filter(&mut is_ended)
            .count()
            > 0
        {}
        ending
    }

    fn spared(&self) -> MutexGuard<'_, Vec<u64>> {
        self.spared.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
