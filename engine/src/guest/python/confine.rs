//! Keeping a Python process away from the user's files, the network and other processes.
//!
//! Landlock limits the files that it can open, and seccomp refuses the system calls that Landlock does not cover. Both
//! bind one thread and all that it starts, so a thread is given up to start each process.

use std::collections::BTreeMap;
use std::error::Error;
use std::io;
use std::path::PathBuf;
use std::process::{Child, Command};
use std::thread;

use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr, Scope, path_beneath_rules,
};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter, SeccompRule,
};
use tempfile::TempDir;

type Outcome<T> = Result<T, Box<dyn Error + Send + Sync>>;

const SYSTEM: &str = "/bin /etc /gnu /lib /lib32 /lib64 /nix /proc /sbin /sys /usr /dev/random /dev/urandom /dev/zero";

/// The network, what changes a file without opening it, what reaches into other processes, and the ways around a filter.
const FORBIDDEN: &[libc::c_long] = &[
    libc::SYS_socket,
    libc::SYS_truncate,
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    FCHMODAT2,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_utimensat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    SETXATTRAT,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    REMOVEXATTRAT,
    libc::SYS_ptrace,
    libc::SYS_process_vm_writev,
    libc::SYS_keyctl,
    libc::SYS_shmat,
    libc::SYS_io_uring_setup,
    libc::SYS_openat2,
];
#[cfg(target_arch = "x86_64")]
const FORBIDDEN_HERE: &[libc::c_long] =
    &[libc::SYS_chmod, libc::SYS_chown, libc::SYS_lchown, libc::SYS_utime, libc::SYS_utimes, libc::SYS_futimesat];
#[cfg(not(target_arch = "x86_64"))]
const FORBIDDEN_HERE: &[libc::c_long] = &[];
/// These are too new to have a name on every processor, but have one number on all.
const FCHMODAT2: libc::c_long = 452;
const SETXATTRAT: libc::c_long = 463;
const REMOVEXATTRAT: libc::c_long = 466;
/// An Intel system may take each call under a second number, with this bit set.
const X32: libc::c_long = 1 << 30;

/// The one folder that a confined process can write to. It is removed when this is dropped.
pub type OwnFolder = TempDir;

/// Whether this system can confine a Python file.
pub fn can_confine() -> bool {
    supports(|rules| rules.handle_access(AccessFs::from_all(ABI::V1))) && filter().is_ok()
}

fn supports(ask: impl FnOnce(Ruleset) -> Result<Ruleset, landlock::RulesetError>) -> bool {
    ask(Ruleset::default().set_compatibility(CompatLevel::HardRequirement)).and_then(Ruleset::create).is_ok()
}

/// Starts a process that can read only the system's files and those under these paths.
pub fn spawn(command: &mut Command, readable: &[PathBuf]) -> io::Result<(Child, OwnFolder)> {
    let folder = tempfile::Builder::new().prefix("sim-python-").tempdir()?;
    command.env("TMPDIR", folder.path());
    let start = || {
        confine_this_thread(readable, &folder).map_err(io::Error::other)?;
        command.spawn()
    };
    let child = thread::scope(|scope| {
        let started = thread::Builder::new().spawn_scoped(scope, start)?;
        started.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })?;
    Ok((child, folder))
}

fn confine_this_thread(readable: &[PathBuf], own: &OwnFolder) -> Outcome<()> {
    let (everything, reading) = (AccessFs::from_all(ABI::V6), AccessFs::from_read(ABI::V6));
    let filter = filter()?;
    Ruleset::default()
        .handle_access(everything)?
        .scope(Scope::from_all(ABI::V6))?
        .create()?
        .add_rules(path_beneath_rules(SYSTEM.split(' '), reading))?
        .add_rules(path_beneath_rules(readable, reading))?
        .add_rules(path_beneath_rules([own.path(), "/dev/null".as_ref()], everything))?
        .restrict_self()?;
    give_up_privileges()?;
    Ok(seccompiler::apply_filter(&filter)?)
}

/// All of root's, but that of reading any user's files where Landlock allows it.
fn give_up_privileges() -> io::Result<()> {
    const VERSION_3: u32 = 0x2008_0522;
    const READ_ANY_FILE: u32 = 1 << 2;
    let mut header = [VERSION_3, 0];
    let mut sets = [0_u32; 6];
    // SAFETY: in this version both calls take a header of two words, and two times three sets.
    let status = unsafe {
        libc::syscall(libc::SYS_capget, header.as_mut_ptr(), sets.as_mut_ptr());
        let kept = [sets[0] & READ_ANY_FILE, sets[1] & READ_ANY_FILE, 0, 0, 0, 0];
        libc::syscall(libc::SYS_capset, header.as_mut_ptr(), kept.as_ptr())
    };
    if status == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}

fn filter() -> Outcome<BpfProgram> {
    let when = |argument, test, value: libc::c_int| {
        SeccompRule::new(vec![SeccompCondition::new(argument, SeccompCmpArgLen::Dword, test, value as u64)?])
    };
    let has_bits = |argument, mask: libc::c_int, bits| when(argument, SeccompCmpOp::MaskedEq(mask as u64), bits);
    // Before Linux 6.2, Landlock lets a file be emptied by opening it to read.
    let empties = |flags| has_bits(flags, libc::O_ACCMODE | libc::O_TRUNC, libc::O_TRUNC);
    let is_of_another_process = || when(0, SeccompCmpOp::Ne, 0);

    let mut rules: BTreeMap<_, _> = FORBIDDEN.iter().chain(FORBIDDEN_HERE).map(|&call| (call, Vec::new())).collect();
    rules.insert(libc::SYS_openat, vec![empties(2)?]);
    #[cfg(target_arch = "x86_64")]
    rules.insert(libc::SYS_open, vec![empties(1)?]);
    // Only a pair of stream sockets is sure to reach nothing but itself.
    rules.insert(libc::SYS_socketpair, vec![has_bits(1, libc::SOCK_DGRAM, libc::SOCK_DGRAM)?]);
    rules.insert(libc::SYS_prlimit64, vec![is_of_another_process()?]);
    if !supports(|rules| rules.scope(Scope::Signal)) {
        rules.insert(libc::SYS_kill, vec![is_of_another_process()?]);
        rules.insert(libc::SYS_fcntl, vec![when(1, SeccompCmpOp::Eq, libc::F_SETOWN)?]);
        let signals = [
            libc::SYS_tkill,
            libc::SYS_tgkill,
            libc::SYS_rt_sigqueueinfo,
            libc::SYS_rt_tgsigqueueinfo,
            libc::SYS_pidfd_send_signal,
        ];
        rules.extend(signals.map(|call| (call, Vec::new())));
    }
    let twins: Vec<_> = rules.iter().map(|(call, rules)| (call | X32, rules.clone())).collect();
    rules.extend(twins);
    let refusal = SeccompAction::Errno(libc::EPERM as u32);
    Ok(SeccompFilter::new(rules, SeccompAction::Allow, refusal, std::env::consts::ARCH.try_into()?)?.try_into()?)
}
