//! Which files a confined process may open.

use std::error::Error;
use std::ffi::OsString;
use std::path::Path;

use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, PathBeneath, PathFd, Ruleset, RulesetAttr,
    RulesetCreatedAttr, RulesetStatus, path_beneath_rules,
};

/// Later versions add only what seccomp does here, and moves between folders, which this one always
/// refuses. Using it on every kernel makes the sandbox the same wherever there is one.
const VERSION: ABI = ABI::V1;

pub fn restrict(readable: &[OsString], folder: &Path) -> Result<(), Box<dyn Error>> {
    let read = AccessFs::from_read(VERSION);
    let own = read
        | AccessFs::WriteFile
        | AccessFs::MakeReg
        | AccessFs::MakeDir
        | AccessFs::RemoveFile
        | AccessFs::RemoveDir;

    let status = Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::from_all(VERSION))
        .map_err(|_| "this kernel has no Landlock, which needs Linux 5.13 or later and must be turned on")?
        .create()?
        .add_rules(path_beneath_rules(readable, read))?
        .add_rules(path_beneath_rules(
            ["/dev/null"],
            AccessFs::ReadFile | AccessFs::WriteFile,
        ))?
        .add_rule(PathBeneath::new(PathFd::new(folder)?, own))?
        .restrict_self()?;

    if status.ruleset == RulesetStatus::FullyEnforced && status.no_new_privs {
        Ok(())
    } else {
        Err("the kernel enforces only part of the Landlock rules".into())
    }
}
