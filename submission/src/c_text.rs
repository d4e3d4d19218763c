//! The hand-in as C text, in the forms that compilers read fastest.

use std::fmt::{self, Write};

use crate::{image::Image, processor::Processor};

const WRAPPER: &str = include_str!("../wrapper.c");

/// Each processor, with its engine if that could be built.
pub type Engines<'a> = [(&'a Processor, Option<Image>)];

/// The systems that have an engine, such as "aarch64 on Linux and macOS".
pub fn systems(engines: &Engines) -> Vec<String> {
    let built = engines.iter().filter(|(_, image)| image.is_some());
    built.map(|(processor, _)| format!("{} on {}", processor.name, processor.systems)).collect()
}

pub fn hand_in(team: &str, engines: &Engines, weights: &[u8]) -> Result<String, fmt::Error> {
    let mut text = WRAPPER
        .replace("@SYSTEMS@", &systems(engines).join(";\n * "))
        .replace("@WEIGHT_BYTES@", &weights.len().to_string());
    for (processor, image) in engines {
        let Processor { name, c_macro, target, .. } = processor;
        writeln!(text, "\n/* ---- The engine for {name} ---- */\n\n#ifdef {c_macro}")?;
        match image {
            Some(image) => write_engine(&mut text, processor, image)?,
            None => writeln!(
                text,
                "#error \"teamAB.c was made without {name}: rustup target add {target}, \
                 then make it again\""
            )?,
        }
        writeln!(text, "#endif")?;
    }
    writeln!(text, "\n/* ---- The weights ---- */\n")?;
    writeln!(text, "static const unsigned char teamABWeights[{} + 1] =", weights.len())?;

    // The names change before the weights follow, whose bytes might spell one.
    for stem in ["team", "Team ", "TEAM_"] {
        text = text.replace(&format!("{stem}AB"), &format!("{stem}{team}"));
    }
    weights.chunks(1000).try_for_each(|line| write_literal(&mut text, line))?;
    Ok(text + ";\n")
}

/// The image between a jump to its entry and its way out. It has one label only, as the macOS
/// linker may move or drop whatever lies between two.
fn write_engine(text: &mut String, processor: &Processor, image: &Image) -> fmt::Result {
    let Processor { jump, alignment_bits, .. } = processor;
    let align = format!(".p2align {alignment_bits}");
    let enter = |offset| format!("\"{jump} 1f+{offset}\\n\"");
    writeln!(text, "__asm__(\".text\\n{align}\\nteamABEngine:\\n\"")?;
    match image.windows_entry.map(enter) {
        Some(windows) => {
            writeln!(text, "#ifdef _WIN32\n{windows}\n#else\n{}\n#endif", enter(image.entry))?
        }
        None => writeln!(text, "{}", enter(image.entry))?,
    }
    writeln!(text, "\"{align}\\n1:\\n\"")?;
    for line in image.bytes.as_chunks().0.chunks(64) {
        let words: Vec<_> = line.iter().map(|&word| u32::from_le_bytes(word).to_string()).collect();
        writeln!(text, "\".long {}\\n\"", words.join(","))?;
    }
    writeln!(text, "\"{jump} teamABAbandon\\n\");")
}

/// A line that holds `bytes` as a string literal, with the shortest escapes that C allows.
fn write_literal(text: &mut String, bytes: &[u8]) -> fmt::Result {
    text.push('"');
    for (index, &byte) in bytes.iter().enumerate() {
        // A question mark might start a trigraph.
        if matches!(byte, b' '..=b'~') && !matches!(byte, b'"' | b'\\' | b'?') {
            text.push(byte.into());
        } else if matches!(bytes.get(index + 1), Some(b'0'..=b'7')) {
            write!(text, "\\{byte:03o}")?;
        } else {
            write!(text, "\\{byte:o}")?;
        }
    }
    writeln!(text, "\"")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_escape_never_swallows_the_next_byte() {
        let mut text = String::new();
        write_literal(&mut text, b"\x017\x018\0\xff??/\"\\\n").unwrap();
        assert_eq!(text.trim_end(), r#""\0017\18\0\377\77\77/\42\134\12""#);
    }
}
