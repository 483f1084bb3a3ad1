//! wasm-bindgen's tool must have the very version of its crate. Built from the same lock file, it always has.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let [module, folder] = [1, 2].map(|place| std::env::args_os().nth(place).ok_or("usage: bindgen MODULE FOLDER"));
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module?).web(true)?.typescript(true).omit_default_module_path(true);
    // The functions' names would be an eighth of what a visitor downloads.
    bindgen.remove_name_section(true);
    bindgen.generate(folder?)?;
    Ok(())
}
