//! Telling MiniZinc of loshu.

use crate::outcome::Failure;
use loshu::{Error, ErrorKind};
use loshu_messages::say;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{env, fs, io};

/// The folder of predicates, beside the configuration.
const LIBRARY: &str = "loshu";

pub fn unwritable(path: &Path, error: &io::Error) -> Failure {
    Failure::within("")(Error::saying(ErrorKind::Io, say::cannot_write_to(path.display(), error)))
}

/// Registers loshu for this user, and returns the path of the configuration.
pub fn install() -> Result<PathBuf, Failure> {
    let variable = if cfg!(windows) { "APPDATA" } else { "HOME" };
    let folder = if cfg!(windows) { "MiniZinc" } else { ".minizinc" };
    let home = env::var_os(variable)
        .filter(|home| !home.is_empty())
        .ok_or_else(|| Failure::usage(say::variable_not_set(variable), say::solvers_are_under_it()))?;
    write_configuration(&Path::new(&home).join(folder).join("solvers"))
}

/// Writes the configuration and the library of predicates, and returns the path of the first.
pub fn write_configuration(folder: &Path) -> Result<PathBuf, Failure> {
    let configuration = folder.join("loshu.msc");
    let write = || {
        write_library(&folder.join(LIBRARY))?;
        fs::write(&configuration, loshu_flatzinc::solver_configuration(LIBRARY, &own_command()?))
    };
    write().map_err(|error| unwritable(folder, &error))?;
    Ok(configuration)
}

fn write_library(library: &Path) -> io::Result<()> {
    // A file of an earlier version would still override the standard library's.
    if library.join("loshu.mzn").exists() {
        fs::remove_dir_all(library)?;
    }
    fs::create_dir_all(library)?;
    for (name, text) in loshu_flatzinc::SOLVER_LIBRARY {
        fs::write(library.join(name), text)?;
    }
    Ok(())
}

static LAUNCHER: OnceLock<Vec<String>> = OnceLock::new();

/// Says how to start loshu, where this program is an interpreter. The system's own name for it has its links
/// resolved, which leads out of a virtual environment.
pub fn set_launcher(command: Vec<String>) {
    let _ = LAUNCHER.set(command);
}

/// The command that runs `loshu flatzinc`.
fn own_command() -> io::Result<Vec<String>> {
    let mut command = match LAUNCHER.get() {
        Some(launcher) => launcher.clone(),
        None => vec![own_path()?.to_string_lossy().into_owned()],
    };
    command.push("flatzinc".to_owned());
    Ok(command)
}

fn own_path() -> io::Result<PathBuf> {
    match env::args_os().next().map(PathBuf::from) {
        Some(named) if named.is_absolute() => Ok(named),
        _ => env::current_exe(),
    }
}
