//! Which system calls a confined process may make.
//!
//! Any other fails with `ENOSYS`. That is what makes a C library fall back from a new call, such as
//! `clone3`, whose arguments a filter cannot see, to an old one.

use std::collections::BTreeMap;
use std::error::Error;

use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule, apply_filter, sock_filter,
};
use syscalls::Sysno;

/// Allowed with any arguments. A name that this architecture lacks is passed over.
const HARMLESS: &[&str] = &[
    // Descriptors that it already has.
    "read readv pread64 preadv write writev pwrite64 pwritev lseek close",
    "dup dup2 dup3 pipe pipe2 ftruncate fsync fdatasync fadvise64 recvfrom",
    // Paths. Landlock rules on those that open or change anything.
    "stat lstat fstat newfstatat fstatat statx statfs fstatfs access faccessat faccessat2",
    "readlink readlinkat getdents getdents64 getcwd chdir fchdir umask creat",
    "mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 execve",
    // Its own memory, threads and signal handlers.
    "brk munmap mremap mprotect madvise mincore msync membarrier",
    "futex set_robust_list set_tid_address rseq arch_prctl exit exit_group wait4 waitid",
    "rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigtimedwait sigaltstack",
    // Waiting and time.
    "poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait",
    "eventfd2 nanosleep clock_nanosleep pause sched_yield restart_syscall",
    "clock_gettime clock_getres gettimeofday time times alarm setitimer getitimer",
    // Facts about itself.
    "getpid getppid gettid getpgrp getuid geteuid getgid getegid getgroups getrlimit setrlimit",
    "getrusage getrandom getcpu uname sysinfo sched_getaffinity sched_getparam sched_getscheduler",
    "sched_get_priority_min sched_get_priority_max",
];

/// Mono, .NET or Go dies if one of these fails, but they can be aimed at other processes or hold
/// them up. So they succeed, and do nothing.
const IGNORED: [Sysno; 3] = [
    Sysno::sched_setscheduler,
    Sysno::sched_setaffinity,
    Sysno::flock,
];

/// On ARM with SVE, the JVM dies unless it may get and set its own vector length. libc has these names only there.
const PR_SVE_SET_VL: i32 = 50;
const PR_SVE_GET_VL: i32 = 51;

/// Holds when the bits of an argument that `mask` selects have this value.
#[derive(Clone, Copy)]
struct Test {
    argument: u8,
    mask: i32,
    value: i32,
}

/// Holds when all its tests do.
type Rule = Vec<Test>;

fn bits(argument: u8, mask: i32, value: i32) -> Rule {
    vec![Test {
        argument,
        mask,
        value,
    }]
}

fn equals(argument: u8, value: i32) -> Rule {
    bits(argument, !0, value)
}

fn any_of(argument: u8, values: &[i32]) -> Vec<Rule> {
    values
        .iter()
        .map(|&value| equals(argument, value))
        .collect()
}

/// The calls that are allowed only when one of their rules holds.
fn conditional(may_start_processes: bool) -> Vec<(&'static str, Vec<Rule>)> {
    let itself = vec![equals(0, std::process::id().cast_signed())];
    let terminal_requests = [
        libc::TCGETS,
        libc::TIOCGWINSZ,
        libc::FIONREAD,
        libc::FIONBIO,
        libc::FIOCLEX,
        libc::FIONCLEX,
    ];
    vec![
        ("open", opening(1)),
        ("openat", opening(2)),
        ("clone", cloning(may_start_processes)),
        // A thread with descriptors of its own could hide files from `/proc`.
        (
            "close_range",
            vec![bits(2, libc::CLOSE_RANGE_UNSHARE.cast_signed(), 0)],
        ),
        ("kill", itself.clone()),
        ("tgkill", itself),
        // On aarch64 this is how glibc does `getpgrp`, without which bash exits.
        ("getpgid", vec![equals(0, 0)]),
        ("prlimit64", vec![equals(0, 0)]),
        // Java and Rust use such a pair as a pipe. It reaches nothing else.
        ("socketpair", vec![equals(0, libc::AF_UNIX)]),
        // Any other mode takes up disk without growing the file.
        ("fallocate", vec![equals(1, 0)]),
        // Shared anonymous memory could be held without showing as resident.
        (
            "mmap",
            vec![
                bits(3, libc::MAP_SHARED, 0),
                bits(3, libc::MAP_ANONYMOUS, 0),
            ],
        ),
        (
            "prctl",
            any_of(
                0,
                &[
                    libc::PR_SET_NAME,
                    libc::PR_GET_NAME,
                    PR_SVE_SET_VL,
                    PR_SVE_GET_VL,
                ],
            ),
        ),
        ("fcntl", controlling_files()),
        (
            "ioctl",
            any_of(1, &terminal_requests.map(|request| request as i32)),
        ),
    ]
}

/// `O_TRUNC` would empty a file that may only be read, and Landlock does not rule on the fourth access mode.
fn opening(flags: u8) -> Vec<Rule> {
    // musl counts `O_PATH` into its `O_ACCMODE`.
    const ACCESS_MODE: i32 = 3;
    vec![
        bits(flags, ACCESS_MODE | libc::O_TRUNC, libc::O_RDONLY),
        bits(flags, ACCESS_MODE, libc::O_WRONLY),
        bits(flags, ACCESS_MODE, libc::O_RDWR),
    ]
}

fn cloning(may_start_processes: bool) -> Vec<Rule> {
    let forbidden = libc::CLONE_PARENT
        | libc::CLONE_NEWCGROUP
        | libc::CLONE_NEWIPC
        | libc::CLONE_NEWNET
        | libc::CLONE_NEWNS
        | libc::CLONE_NEWPID
        | libc::CLONE_NEWUSER
        | libc::CLONE_NEWUTS;
    let thread = libc::CLONE_THREAD | libc::CLONE_FILES;
    let mut rules = vec![bits(0, forbidden | thread, thread)];
    if may_start_processes {
        rules.push(bits(0, forbidden | libc::CLONE_THREAD, 0));
    }
    rules
}

/// Not `F_SETOWN` or `O_ASYNC`, which aim a signal, nor locks and leases, which hold others up.
fn controlling_files() -> Vec<Rule> {
    let mut rules = any_of(
        1,
        &[
            libc::F_DUPFD,
            libc::F_DUPFD_CLOEXEC,
            libc::F_GETFD,
            libc::F_SETFD,
            libc::F_GETFL,
        ],
    );
    rules.push([equals(1, libc::F_SETFL), bits(2, libc::O_ASYNC, 0)].concat());
    rules
}

pub fn restrict(may_start_processes: bool) -> Result<(), Box<dyn Error>> {
    let mut calls = conditional(may_start_processes);
    if may_start_processes {
        calls.extend([("fork", Vec::new()), ("vfork", Vec::new())]);
    }

    let mut rules = BTreeMap::new();
    for (name, alternatives) in calls {
        if let Ok(call) = name.parse::<Sysno>() {
            let alternatives: Result<_, _> = alternatives.into_iter().map(rule).collect();
            rules.insert(call.id().into(), alternatives?);
        }
    }

    let names = HARMLESS.iter().flat_map(|names| names.split(' '));
    let harmless: Vec<Sysno> = names.flat_map(str::parse).chain(IGNORED).collect();
    let refusal = SeccompAction::Errno(libc::ENOSYS.cast_unsigned());
    let mut main_filter = allowing(&harmless)?;
    main_filter.extend(filter(rules, SeccompAction::Allow, refusal)?);

    // Of two filters, the stricter answer counts. So this one's check of the architecture, which
    // ends a process that calls by another's numbers, holds for both.
    let ignored = BTreeMap::from(IGNORED.map(|call| (call.id().into(), Vec::new())));
    apply_filter(&filter(
        ignored,
        SeccompAction::Errno(0),
        SeccompAction::Allow,
    )?)?;
    Ok(apply_filter(&main_filter)?)
}

/// The start of a filter, which allows these calls and goes on for any other.
///
/// The kernel compiles the filter anew for every case, in a time that grows with its length. This
/// takes one instruction for a call, where seccompiler takes five.
///
/// ```text
/// load the call's number
/// if it is the first, go to allow
/// ...
/// if it is the last, go to allow
/// skip the next
/// allow
/// ```
fn allowing(calls: &[Sysno]) -> Result<BpfProgram, Box<dyn Error>> {
    use libc::{BPF_ABS, BPF_JA, BPF_JEQ, BPF_JMP, BPF_K, BPF_LD, BPF_RET, BPF_W};

    let instruction = |code: u32, operand: u32, skipped_if_true: u8| sock_filter {
        code: code as u16,
        jt: skipped_if_true,
        jf: 0,
        k: operand,
    };
    let number_offset = std::mem::offset_of!(libc::seccomp_data, nr) as u32;

    let mut program = vec![instruction(BPF_LD | BPF_W | BPF_ABS, number_offset, 0)];
    for (index, call) in calls.iter().enumerate() {
        let to_allow = u8::try_from(calls.len() - index)?;
        program.push(instruction(
            BPF_JMP | BPF_JEQ | BPF_K,
            call.id().cast_unsigned(),
            to_allow,
        ));
    }
    program.push(instruction(BPF_JMP | BPF_JA, 1, 0));
    program.push(instruction(BPF_RET | BPF_K, libc::SECCOMP_RET_ALLOW, 0));
    Ok(program)
}

pub(super) fn filter(
    rules: BTreeMap<i64, Vec<SeccompRule>>,
    on_match: SeccompAction,
    otherwise: SeccompAction,
) -> Result<BpfProgram, Box<dyn Error>> {
    let architecture = std::env::consts::ARCH.try_into()?;
    let filter = SeccompFilter::new(rules, otherwise, on_match, architecture)?;
    Ok(filter.try_into()?)
}

fn rule(tests: Rule) -> Result<SeccompRule, seccompiler::BackendError> {
    let condition = |test: Test| {
        SeccompCondition::new(
            test.argument,
            SeccompCmpArgLen::Dword,
            SeccompCmpOp::MaskedEq(test.mask.cast_unsigned().into()),
            test.value.cast_unsigned().into(),
        )
    };
    SeccompRule::new(tests.into_iter().map(condition).collect::<Result<_, _>>()?)
}
