//! Which files a confined process may open.

use std::error::Error;
use std::ffi::OsString;
use std::path::Path;

use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, PathBeneath, PathFd, Ruleset, RulesetAttr,
    RulesetCreatedAttr, RulesetStatus, path_beneath_rules,
};

/// The first that lets a compiler move its files between folders. What later ones add, seccomp
/// does here, so the sandbox is the same on every kernel that has it at all.
const VERSION: ABI = ABI::V2;

pub fn restrict(readable: &[OsString], folder: &Path) -> Result<(), Box<dyn Error>> {
    let read = AccessFs::from_read(VERSION);
    let own = read
        | AccessFs::WriteFile
        | AccessFs::MakeReg
        | AccessFs::MakeDir
        | AccessFs::RemoveFile
        | AccessFs::RemoveDir
        | AccessFs::Refer;

    let status = Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::from_all(VERSION))?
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
        Err("the kernel enforces only part of it".into())
    }
}
