//! Where results go. A file is replaced only when all is written, and at once.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Write, stdout};
use std::path::{Path, PathBuf};

use queenside::Ledger;
use same_file::Handle;
use tempfile::NamedTempFile;

use crate::exhaustion::remove_at_exit;
use crate::input::is_standard;
use crate::outcome::{Failure, Outcome};
use crate::watch::{Watch, Watched};

const MOST_LINKS: usize = 256;

enum Target {
    Standard,
    /// A device or a pipe, which cannot be replaced.
    Direct(File),
    Replacing(NamedTempFile, PathBuf),
}

pub struct Destination {
    target: Watched<Target>,
    /// Output that is kept back while it is shorter than `hold`.
    held: Vec<u8>,
    hold: usize,
}

impl Destination {
    pub fn open(path: Option<&Path>, watch: &Watch) -> Outcome<Self> {
        let target = match path.filter(|path| !is_standard(path)) {
            None => Target::Standard,
            Some(path) => {
                refuse_ledger(path)?;
                Target::open(path).map_err(|error| Failure::io(format!("cannot write {}", path.display()), &error))?
            }
        };
        if let Target::Replacing(draft, _) = &target {
            remove_at_exit(draft.path());
        }
        Ok(Self { target: watch.watched(target), held: Vec::new(), hold: 0 })
    }

    /// Keeps back this many bytes, so that an early failure prints nothing.
    pub fn holding(self, hold: usize) -> Self {
        Self { hold, ..self }
    }

    pub fn take_held(&mut self) -> Vec<u8> {
        self.hold = 0;
        std::mem::take(&mut self.held)
    }

    pub fn commit(mut self) -> Outcome<()> {
        self.target.control.check()?;
        let held = self.take_held();
        self.write_all(&held).and_then(|()| self.flush())?;
        if let Target::Replacing(draft, path) = self.target.stream {
            refuse_ledger(&path)?;
            let (file, draft) = draft.into_parts();
            // NFS tells of a full quota only now, and the old file must outlive that.
            let replace = || close(file).and_then(|()| Ok(draft.persist(&path)?));
            replace().map_err(|error| Failure::io(format!("cannot write {}", path.display()), &error))?;
        }
        Ok(())
    }
}

impl Target {
    fn out(&mut self) -> Box<dyn Write + '_> {
        match self {
            Self::Standard => Box::new(stdout().lock()),
            Self::Direct(file) => Box::new(file),
            Self::Replacing(draft, _) => Box::new(draft.as_file_mut()),
        }
    }

    fn open(path: &Path) -> io::Result<Self> {
        let existing = match OpenOptions::new().append(true).open(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            opened => Some(opened?),
        };
        let permissions = match existing {
            Some(file) if !file.metadata()?.is_file() || is_our_stream(&file) => return Ok(Self::Direct(file)),
            Some(file) => Some(file.metadata()?.permissions()),
            None => None,
        };
        let path = behind_links(path)?;
        let create = |draft: &Path| File::create_new(draft);
        let draft = tempfile::Builder::new().prefix(".queens-").make_in(path.parent().unwrap_or(&path), create)?;
        permissions.map_or(Ok(()), |permissions| draft.as_file().set_permissions(permissions))?;
        Ok(Self::Replacing(draft, path))
    }
}

/// A file system that cannot sync still reports on closing.
#[cfg(unix)]
fn close(file: File) -> io::Result<()> {
    let is_unsupported =
        |error: &io::Error| [libc::ENOTSUP, libc::EINVAL, libc::ENOTTY].map(Some).contains(&error.raw_os_error());
    file.sync_all().or_else(|error| if is_unsupported(&error) { Ok(()) } else { Err(error) })?;
    Ok(nix::unistd::close(file)?)
}

#[cfg(not(unix))]
fn close(file: File) -> io::Result<()> {
    file.sync_all()
}

fn refuse_ledger(path: &Path) -> Outcome<()> {
    let refusal =
        || Failure::bad_input(format!("{} is a ledger, which is never replaced; name another file", path.display()));
    if Ledger::is_at(path) { Err(refusal()) } else { Ok(()) }
}

/// Whether the shell has already sent us there, as with `/dev/stdout`. A new file would not be the shell's.
fn is_our_stream(file: &File) -> bool {
    let own = file.try_clone().and_then(Handle::from_file).ok();
    [Handle::stdout(), Handle::stderr()].into_iter().flatten().any(|stream| Some(stream) == own)
}

/// Whether two outputs would write over each other. `None` is standard output.
pub fn is_same(first: Option<&Path>, second: Option<&Path>) -> bool {
    let handle = |path: Option<&Path>| match path {
        // Opening a pipe would wait for its other end.
        Some(path) => path.is_file().then(|| Handle::from_path(path).ok()).flatten(),
        None => Handle::stdout().ok(),
    };
    let place = |path: Option<&Path>| {
        let path = behind_links(path?).ok().filter(|path| !path.exists())?;
        Some((path.parent()?.canonicalize().ok()?, path.file_name()?.to_owned()))
    };
    handle(first).is_some_and(|own| Some(own) == handle(second))
        || place(first).is_some_and(|own| Some(own) == place(second))
}

/// Where a path leads, whether or not a file is there yet, so that a link keeps pointing at it.
fn behind_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    // Bounded, since links may form a loop.
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { break };
        path.pop();
        path.push(target);
    }
    Ok(path)
}

impl Write for Destination {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.held.len() + bytes.len() <= self.hold {
            return self.held.write(bytes);
        }
        let held = self.take_held();
        self.target.wait(|target| [&held, bytes].into_iter().try_for_each(|bytes| target.out().write_all(bytes)))?;
        // After the write, so that what was found before a stop is not lost.
        self.target.control.check().map_err(io::Error::other)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.target.wait(|target| target.out().flush())
    }
}
