//! Tells a program that ends itself by SIGKILL or SIGTERM from one that is ended from outside.
//!
//! An exit status does not say who sent the signal. So a program that is about to send one, or to have the
//! kernel send one by setting its CPU limit, is ended by SIGSYS instead. It is then run again without this.

use std::collections::BTreeMap;
use std::error::Error;

use seccompiler::{
    SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompRule, apply_filter,
};
use syscalls::Sysno;

pub fn trap() -> Result<(), Box<dyn Error>> {
    let equals = |argument, value: i32| {
        let value = value.cast_unsigned().into();
        SeccompCondition::new(argument, SeccompCmpArgLen::Dword, SeccompCmpOp::Eq, value)
    };
    let ending = |signal| -> Result<_, seccompiler::BackendError> {
        Ok(vec![
            SeccompRule::new(vec![equals(signal, libc::SIGKILL)?])?,
            SeccompRule::new(vec![equals(signal, libc::SIGTERM)?])?,
        ])
    };
    let cpu = libc::RLIMIT_CPU as i32;
    let has_new_limit = SeccompCondition::new(2, SeccompCmpArgLen::Qword, SeccompCmpOp::Ne, 0)?;
    let calls = [
        (Sysno::kill, ending(1)?),
        (Sysno::tkill, ending(1)?),
        (Sysno::tgkill, ending(2)?),
        (
            Sysno::setrlimit,
            vec![SeccompRule::new(vec![equals(0, cpu)?])?],
        ),
        (
            Sysno::prlimit64,
            vec![SeccompRule::new(vec![equals(1, cpu)?, has_new_limit])?],
        ),
    ];
    let rules = BTreeMap::from(calls.map(|(call, rules)| (call.id().into(), rules)));
    let filter = super::calls::filter(rules, SeccompAction::KillProcess, SeccompAction::Allow)?;
    Ok(apply_filter(&filter)?)
}
