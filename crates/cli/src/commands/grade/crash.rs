//! How a process failed, from its status and what it wrote to standard error.

use std::path::Path;
use std::process::ExitStatus;

/// The characters of a message that are shown.
const LONGEST: usize = 300;

/// A shell gives this much more than the number of the signal that ended its command.
const SIGNALLED: i32 = 128;

/// A status alone is no crash, since `void main` leaves any, and some programs fail where there is no solution.
pub fn is_one(status: ExitStatus, out: &str, err: &str) -> bool {
    !status.success() && (out.trim().is_empty() || signal(status).is_some() || !err.trim().is_empty())
}

fn signal(status: ExitStatus) -> Option<&'static str> {
    let through_shell = status.code().map(|code| code - SIGNALLED);
    #[cfg(unix)]
    let through_shell = through_shell.or(std::os::unix::process::ExitStatusExt::signal(&status));
    signal_hook::low_level::signal_name(through_shell?)
}

/// Languages indent their source lines and stack frames, and not the exception.
pub fn told(status: ExitStatus, err: &str, file: &Path) -> String {
    let is_cause = |line: &&str| {
        let lower = line.to_lowercase();
        !line.starts_with([' ', '\t']) && ["error", "exception", "panic"].iter().any(|word| lower.contains(word))
    };
    let cause = err.lines().find(is_cause).or(err.lines().rfind(|line| !line.trim().is_empty()));
    let cause = cause.map(|cause| String::from_iter(cause.trim().replace("../program/", "").chars().take(LONGEST)));
    match (signal(status), cause) {
        (Some(signal), None) => format!("crashed with {signal}"),
        (Some(signal), Some(cause)) => format!("crashed with {signal}: {cause}"),
        (None, Some(cause)) => format!("crashed with {cause}{}", line(err, file).unwrap_or_default()),
        (None, None) => format!("ended with status {} and no answer", status.code().unwrap_or(-1)),
    }
}

/// The innermost place in the file: Python names it last, and the others first.
fn line(err: &str, file: &Path) -> Option<String> {
    let name = file.file_name()?.to_str()?;
    let number = |rest: &str| rest.split(|next: char| !next.is_ascii_digit()).next()?.parse::<u32>().ok();
    let in_python = err.rsplit_once(&format!("{name}\", line ")).and_then(|(_, rest)| number(rest));
    let number = in_python.or_else(|| err.split(&format!("{name}:")).skip(1).find_map(number))?;
    Some(format!(", at line {number}"))
}
