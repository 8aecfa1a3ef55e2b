//! Having MiniZinc compile a model.

use super::assignments;
use super::install::{unwritable, write_configuration};
use crate::options::Constant;
use crate::outcome::Failure;
use crate::{source, terminal};
use loshu_messages::say;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::{env, fs};
use tempfile::TempDir;

/// A model that sets this to false gives an absent integer every value, and so has each solution many times.
const ABSENT_IS_ZERO: &str = "mzn_absent_zero";

/// A model with its data, ready for MiniZinc.
pub struct Compiler<'a> {
    model: &'a Path,
    scratch: TempDir,
    arguments: Vec<OsString>,
    copies: Vec<ChangedFile>,
}

/// A file that MiniZinc gets only as a copy.
struct ChangedFile {
    original: PathBuf,
    copy: PathBuf,
}

pub struct Compiled {
    pub flatzinc: String,
    /// What MiniZinc needs to print a solution of the FlatZinc.
    pub ozn: String,
    warnings: Vec<u8>,
}

impl<'a> Compiler<'a> {
    /// The `constants` replace any values that the model and its data give.
    pub fn new(
        model: &'a Path,
        data: &[&Path],
        constants: &[Constant],
        encoding: Option<&str>,
    ) -> Result<Self, Failure> {
        let scratch = tempfile::tempdir().map_err(|error| unwritable(&env::temp_dir(), &error))?;
        let arguments = vec!["--solver".into(), write_configuration(scratch.path())?.into()];
        let mut compiler = Self { model, scratch, arguments, copies: Vec::new() };

        let mut replaced: Vec<&str> = constants.iter().map(|constant| &constant.name[..]).collect();
        replaced.push(ABSENT_IS_ZERO);
        for path in [model].iter().chain(data) {
            compiler.add_file(path, &replaced, encoding)?;
        }

        // In the order of their names, so that the order of the options changes nothing.
        let mut assignments: Vec<String> = constants.iter().map(assignment).collect();
        assignments.sort();
        for assignment in assignments {
            compiler.arguments.extend(["-D".into(), assignment.into()]);
        }
        Ok(compiler)
    }

    /// Passes the file on in UTF-8, without the values of the `replaced` parameters.
    fn add_file(&mut self, path: &Path, replaced: &[&str], encoding: Option<&str>) -> Result<(), Failure> {
        let original = std::path::absolute(path).map_err(|error| source::unreadable(path, &error))?;
        let bytes = fs::read(&original).map_err(|error| source::unreadable(&original, &error))?;
        let text = loshu::decode_foreign(&bytes, encoding, loshu_flatzinc::damage_in_model)
            .map_err(Failure::within(&source::origin(path)))?;
        let text = if source::has_extension(path, &["json"]) {
            assignments::without_in_json(&text, replaced)
        } else {
            assignments::without(&text, replaced)
        };
        if text.as_bytes() == bytes {
            self.arguments.push(original.into());
            return Ok(());
        }
        if text.is_empty() && path != self.model {
            return Ok(());
        }

        let name =
            Path::new(&self.copies.len().to_string()).with_extension(path.extension().unwrap_or_default());
        let copy = self.add_scratch_file(&name, &text)?;
        if let Some(folder) = original.parent() {
            self.arguments.extend(["-I".into(), folder.into()]);
        }
        self.copies.push(ChangedFile { original, copy });
        Ok(())
    }

    fn add_scratch_file(&mut self, name: &Path, text: &str) -> Result<PathBuf, Failure> {
        let path = self.scratch.path().join(name);
        fs::write(&path, text).map_err(|error| unwritable(&path, &error))?;
        self.arguments.push(path.clone().into());
        Ok(path)
    }

    /// MiniZinc's warnings are passed on.
    pub fn compile(&mut self) -> Result<Compiled, Failure> {
        let mut compiled = self.compile_once()?;
        if let Some(rules) = loshu_flatzinc::rules_for_optionals(&compiled.ozn) {
            self.add_scratch_file(Path::new("loshu_optionals.mzn"), &rules)?;
            compiled = self.compile_once()?;
        }
        self.pass_on(&compiled.warnings);
        Ok(compiled)
    }

    fn compile_once(&self) -> Result<Compiled, Failure> {
        let flatzinc = self.scratch.path().join("model.fzn");
        let ozn = self.scratch.path().join("model.ozn");
        let output = self.run(
            Command::new("minizinc").args(["--compile", "--fzn"]).arg(&flatzinc).arg("--ozn").arg(&ozn),
        )?;
        Ok(Compiled { flatzinc: read(&flatzinc)?, ozn: read(&ozn)?, warnings: output.stderr })
    }

    /// The names of the variables that are output, in order.
    pub fn output_variables(&self) -> Result<Vec<String>, Failure> {
        let interface = self.run(Command::new("minizinc").arg("--model-interface-only"))?.stdout;
        let interface = String::from_utf8_lossy(&interface);
        let parsed: serde_json::Value = serde_json::from_str(&interface).unwrap_or_default();
        let Some(outputs) = parsed["output"].as_object() else { return Ok(Vec::new()) };
        let mut variables: Vec<String> = outputs.keys().cloned().collect();
        // The parsed object is sorted by name, and only the text has the model's order.
        variables.sort_by_cached_key(|name| {
            interface.rfind(&format!("{}: {{", serde_json::Value::from(&name[..])))
        });
        Ok(variables)
    }

    fn run(&self, command: &mut Command) -> Result<Output, Failure> {
        let output = command.args(&self.arguments).stdin(Stdio::null()).output();
        let output = output
            .map_err(|error| Failure::usage(say::cannot_run_minizinc(error), say::install_minizinc()))?;
        if !output.status.success() {
            self.pass_on(&output.stderr);
            return Err(Failure::usage(
                say::minizinc_failed(self.model.display()),
                say::see_minizinc_message(),
            ));
        }
        Ok(output)
    }

    /// Prints MiniZinc's messages, with the user's own names for the files.
    fn pass_on(&self, messages: &[u8]) {
        let mut messages = String::from_utf8_lossy(messages).into_owned();
        for ChangedFile { original, copy } in &self.copies {
            messages = messages.replace(&*copy.to_string_lossy(), &original.to_string_lossy());
        }
        for line in messages.trim().lines() {
            terminal::write_line(line.replace(char::is_control, " "));
        }
    }
}

fn assignment(Constant { name, value }: &Constant) -> String {
    let is_plain = name.starts_with('\'') || name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if is_plain { format!("{name} = {value};") } else { format!("'{name}' = {value};") }
}

/// A file that MiniZinc wrote, which is in UTF-8.
fn read(path: &Path) -> Result<String, Failure> {
    let bytes = fs::read(path).map_err(|error| source::unreadable(path, &error))?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
