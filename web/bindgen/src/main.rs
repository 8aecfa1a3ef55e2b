//! Writes what the page's script needs of the WebAssembly module: its JavaScript bindings, the module
//! that goes with them, packed as xz, and the protocol's types.

use loshu_protocol::{Question, Reply};
use lzma_rust2::{CheckType, XzOptions, XzWriter};
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use ts_rs::{Config, TS};
use wasm_bindgen_cli_support::Bindgen;

type Outcome = Result<(), Box<dyn std::error::Error>>;

fn main() -> Outcome {
    let arguments: Vec<_> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [module, folder] = &arguments[..] else {
        return Err("usage: loshu-bindgen MODULE.wasm FOLDER".into());
    };
    write_bindings(module, folder)?;
    pack(&folder.join("loshu_wasm_bg.wasm"), &folder.join("loshu.wasm.xz"))?;
    write_types(&folder.join("protocol"))
}

fn write_bindings(module: &Path, folder: &Path) -> Outcome {
    Bindgen::new()
        .input_path(module)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)?;
    Ok(())
}

fn pack(module: &Path, packed: &Path) -> Outcome {
    let mut options = XzOptions::with_preset(6);
    options.set_check_sum_type(CheckType::Crc32);
    let mut packer = XzWriter::new(File::create(packed)?, options)?;
    packer.write_all(&fs::read(module)?)?;
    packer.finish()?;
    Ok(())
}

/// A TypeScript file for each type, and an `index.ts` that has them all.
fn write_types(folder: &Path) -> Outcome {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    let config = Config::new().with_out_dir(folder);
    Question::export_all(&config)?;
    Reply::export_all(&config)?;

    let mut index = String::new();
    for file in fs::read_dir(folder)? {
        let name = file?.file_name();
        index += &format!("export type * from \"./{}\";\n", name.to_string_lossy().trim_end_matches(".ts"));
    }
    Ok(fs::write(folder.join("index.ts"), index)?)
}
