//! Gives the library the commit that it is built from, for the ledger's records, and says whether it has CUDA.

use std::path::Path;
use std::process::Command;

fn git(arguments: &[&str]) -> Option<String> {
    let output = Command::new("git").args(arguments).output().ok().filter(|output| output.status.success())?;
    Some(String::from_utf8(output.stdout).ok()?.trim().into())
}

/// The commit, with `-modified` if the library's files differ from it.
fn from_git() -> Option<String> {
    // A copy of the source may lie inside somebody else's repository.
    git(&["ls-files", "--error-unmatch", "build.rs"])?;
    for file in ["HEAD", "logs/HEAD"] {
        let path = git(&["rev-parse", "--git-path", file]).filter(|path| Path::new(path).exists());
        path.into_iter().for_each(|path| println!("cargo::rerun-if-changed={path}"));
    }
    let is_modified = git(&["diff", "--quiet", "HEAD", "--", "."]).is_none();
    Some(git(&["rev-parse", "--short=12", "HEAD"])? + if is_modified { "-modified" } else { "" })
}

/// `cargo package` records the commit in a file.
fn from_package() -> Option<String> {
    let info = std::fs::read_to_string(".cargo_vcs_info.json").ok()?;
    Some(info.split_once("\"sha1\": \"")?.1.get(..12)?.into())
}

/// Whether to build with NVIDIA's driver, which only these systems have.
fn has_cuda() -> bool {
    let system = std::env::var("CARGO_CFG_TARGET_OS").unwrap_or_default();
    std::env::var_os("CARGO_FEATURE_CUDA").is_some() && ["linux", "windows"].contains(&&*system)
}

fn main() {
    println!("cargo::rustc-check-cfg=cfg(has_cuda)");
    if has_cuda() {
        println!("cargo::rustc-cfg=has_cuda");
    }
    println!("cargo::rerun-if-changed=kernels");
    println!("cargo::rerun-if-changed=src");
    println!("cargo::rustc-env=QUEENSIDE_COMMIT={}", from_package().or_else(from_git).unwrap_or("unknown".into()));
}
