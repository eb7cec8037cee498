//! Packs standard input with LZMA, for the package's build.

use std::io::{self, Write};

use lzma_rust2::{LzmaOptions, LzmaWriter};

fn main() -> io::Result<()> {
    let mut options = LzmaOptions::with_preset(9);
    // It has to hold a whole module, and unpacking allocates all of it.
    options.dict_size = 2 << 20;
    options.nice_len = LzmaOptions::NICE_LEN_MAX;
    // WebAssembly's instructions are not aligned, so their place says nothing.
    options.pb = 0;

    let mut writer = LzmaWriter::new_use_header(Vec::new(), &options, None)?;
    io::copy(&mut io::stdin(), &mut writer)?;
    io::stdout().write_all(&writer.finish()?)
}
