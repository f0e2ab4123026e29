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
    "read readv pread64 preadv write writev pwrite64 pwritev lseek close close_range",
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

/// Holds when the bits of an argument that `mask` selects have this value.
#[derive(Clone, Copy)]
struct Test {
    argument: u8,
    mask: u32,
    value: u32,
}

fn equals(argument: u8, value: u32) -> Test {
    Test {
        argument,
        mask: u32::MAX,
        value,
    }
}

fn bits(argument: u8, mask: i32, value: i32) -> Test {
    Test {
        argument,
        mask: mask.cast_unsigned(),
        value: value.cast_unsigned(),
    }
}

/// The calls that are allowed only when one of their tests holds.
fn conditional(may_start_processes: bool) -> Vec<(&'static str, Vec<Test>)> {
    let any_of = |argument, values: &[i32]| -> Vec<Test> {
        values
            .iter()
            .map(|value| equals(argument, value.cast_unsigned()))
            .collect()
    };
    let itself = vec![equals(0, std::process::id())];

    // Opening to read with `O_TRUNC` would empty a file that may only be read.
    let opening = |flags| {
        vec![
            bits(flags, libc::O_TRUNC, 0),
            bits(flags, libc::O_ACCMODE, libc::O_WRONLY),
            bits(flags, libc::O_ACCMODE, libc::O_RDWR),
        ]
    };

    let forbidden = libc::CLONE_PARENT
        | libc::CLONE_NEWCGROUP
        | libc::CLONE_NEWIPC
        | libc::CLONE_NEWNET
        | libc::CLONE_NEWNS
        | libc::CLONE_NEWPID
        | libc::CLONE_NEWUSER
        | libc::CLONE_NEWUTS;
    let required = if may_start_processes {
        0
    } else {
        libc::CLONE_THREAD
    };

    vec![
        ("open", opening(1)),
        ("openat", opening(2)),
        ("clone", vec![bits(0, forbidden | required, required)]),
        ("kill", itself.clone()),
        ("tgkill", itself),
        // On aarch64 this is how glibc does `getpgrp`, without which bash exits.
        ("getpgid", vec![equals(0, 0)]),
        ("prlimit64", vec![equals(0, 0)]),
        // Java and Rust use such a pair as a pipe. It reaches nothing else.
        ("socketpair", vec![equals(0, libc::AF_UNIX.cast_unsigned())]),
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
        ("prctl", any_of(0, &[libc::PR_SET_NAME, libc::PR_GET_NAME])),
        // Not `F_SETOWN`, which aims a signal, nor locks and leases, which hold others up.
        (
            "fcntl",
            any_of(
                1,
                &[
                    libc::F_DUPFD,
                    libc::F_DUPFD_CLOEXEC,
                    libc::F_GETFD,
                    libc::F_SETFD,
                    libc::F_GETFL,
                    libc::F_SETFL,
                ],
            ),
        ),
        (
            "ioctl",
            any_of(
                1,
                &[
                    libc::TCGETS,
                    libc::TIOCGWINSZ,
                    libc::FIONREAD,
                    libc::FIONBIO,
                    libc::FIOCLEX,
                    libc::FIONCLEX,
                ]
                .map(|request| request as i32),
            ),
        ),
    ]
}

pub fn restrict(may_start_processes: bool) -> Result<(), Box<dyn Error>> {
    let mut calls = conditional(may_start_processes);
    if may_start_processes {
        calls.extend([("fork", Vec::new()), ("vfork", Vec::new())]);
    }

    let mut rules = BTreeMap::new();
    for (name, tests) in calls {
        if let Ok(call) = name.parse::<Sysno>() {
            let alternatives: Result<_, _> = tests.into_iter().map(rule).collect();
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

fn filter(
    rules: BTreeMap<i64, Vec<SeccompRule>>,
    on_match: SeccompAction,
    otherwise: SeccompAction,
) -> Result<BpfProgram, Box<dyn Error>> {
    let architecture = std::env::consts::ARCH.try_into()?;
    let filter = SeccompFilter::new(rules, otherwise, on_match, architecture)?;
    Ok(filter.try_into()?)
}

fn rule(test: Test) -> Result<SeccompRule, seccompiler::BackendError> {
    let comparison = SeccompCmpOp::MaskedEq(test.mask.into());
    let condition = SeccompCondition::new(
        test.argument,
        SeccompCmpArgLen::Dword,
        comparison,
        test.value.into(),
    )?;
    SeccompRule::new(vec![condition])
}
