//! What stands for `confine.rs` on a system that cannot confine a process.

use std::io;
use std::path::PathBuf;
use std::process::{Child, Command};

pub enum OwnFolder {}

/// Whether this system can confine a Python file.
pub fn can_confine() -> bool {
    false
}

pub fn spawn(_command: &mut Command, _readable: &[PathBuf]) -> io::Result<(Child, OwnFolder)> {
    Err(io::ErrorKind::Unsupported.into())
}
