//! Packs standard input with LZMA, for the package's build.

use std::io::{self, Read, Write};

use lzma_rust2::{LzmaOptions, LzmaWriter};

fn main() -> io::Result<()> {
    let mut options = LzmaOptions::with_preset(9);
    // It has to hold a whole module, and unpacking allocates all of it.
    options.dict_size = 2 << 20;
    options.nice_len = LzmaOptions::NICE_LEN_MAX;
    // WebAssembly's instructions are not aligned, so a byte's place says nothing
    // of it, and the byte before it says much.
    options.pb = 0;
    options.lc = 4;

    let mut module = Vec::new();
    io::stdin().read_to_end(&mut module)?;
    let length = Some(module.len() as u64);
    let mut writer = LzmaWriter::new_use_header(Vec::new(), &options, length)?;
    writer.write_all(&module)?;
    io::stdout().write_all(&writer.finish()?)
}
