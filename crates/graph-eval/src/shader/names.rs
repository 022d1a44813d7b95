//! Users' names to identifiers. Nothing else that a user typed reaches a shader, except escaped in a comment.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use heck::{ToSnakeCase, ToUpperCamelCase};
use noise_core::Hash;

use crate::ir::Module;

/// The keywords and reserved words of WGSL, GLSL, HLSL and Rust. Exported names depend on this list.
/// It has `length` because glslang takes a member of that name for the method.
static RESERVED: LazyLock<HashSet<&str>> =
    LazyLock::new(|| include_str!("reserved.txt").split_whitespace().collect());

/// What the generated code itself refers to, and a variable must not hide.
const IN_USE: &str = "abs array bitcast clamp dot equal exp2 f32 floor frac fract lerp log2 max min mix numbers params saturate select sign sqrt u32 vec2f vec3f vec4f";
/// By the functions around an output's, which hand it its textures.
const TAKEN_BESIDE_TEXTURES: [&str; 11] = [
    "footprint",
    "outputs",
    "position",
    "time",
    "value",
    "curve",
    "encoded",
    "seed_offset",
    "result",
    "texture_2d",
    "pow",
];
const LONGEST_LOCAL: usize = 48;

/// The scalar types of HLSL, Unity and GLSL's matrices, each of which has sized forms such as `float3x4`.
const SIZED: &str = "bool dmat double dword fixed float half int mat min10float min12int min16float min16int min16uint real uint";

pub(super) fn is_reserved(name: &str) -> bool {
    let is_size = |size: &str| matches!(size.as_bytes(), [b'1'..=b'4'] | [b'1'..=b'4', b'x', b'1'..=b'4']);
    RESERVED.contains(name) || SIZED.split(' ').any(|scalar| name.strip_prefix(scalar).is_some_and(is_size))
}

/// What Godot keeps beyond GLSL's reserved words. It lets no variable hide one of its functions.
pub(super) static GODOT_WORDS: LazyLock<HashSet<&str>> =
    LazyLock::new(|| include_str!("godot_words.txt").split_whitespace().collect());

/// GLSL and WebGL keep every name that starts like this.
fn starts_like_gl(name: &str) -> bool {
    name.starts_with("gl_") || name.starts_with("webgl_")
}

fn snake_case(name: &str) -> String {
    name.replace(|c: char| !c.is_ascii_alphanumeric(), " ").to_snake_case()
}

fn starts_with_letter(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic())
}

/// The snake_case form of a name, with a hash of it if that lost letters or is `ambiguous`.
fn distinct(name: &str, ambiguous: bool) -> String {
    let clean = snake_case(name);
    if !ambiguous && !clean.is_empty() && !name.chars().any(|c| c.is_alphanumeric() && !c.is_ascii()) {
        return clean;
    }
    let hash = name.bytes().fold(0, |hash, byte| Hash::Xx.bits([i32::from(byte)], hash));
    format!("{}_{:04x}", if clean.is_empty() { "value" } else { &clean }, hash & 0xffff)
}

pub(super) fn prefix(wanted: &str) -> String {
    let clean = distinct(wanted, false);
    let is_usable = starts_with_letter(&clean) && !starts_like_gl(&format!("{clean}_"));
    if is_usable { clean } else { format!("graph_{clean}") }
}

/// Identifiers for Params or for Outputs, in file order. Each depends only on those before it.
pub(super) fn public<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let mut taken = HashSet::new();
    let identifier = |name: &str| {
        let mut identifier = distinct(name, false);
        if is_reserved(&identifier) || identifier == "seed" || identifier == "defaults" {
            identifier += "_value";
        }
        if taken.contains(&identifier) {
            identifier = distinct(name, true);
        }
        while !taken.insert(identifier.clone()) {
            identifier = distinct(&identifier, true);
        }
        identifier
    };
    names.into_iter().map(identifier).collect()
}

/// A public identifier as a struct member, where no prefix comes before a digit.
pub(super) fn member(identifier: &str) -> String {
    match identifier.strip_prefix("webgl_") {
        // WebGL keeps `_webgl_` too.
        Some(rest) => format!("_web_gl_{rest}"),
        None if starts_like_gl(identifier) || !starts_with_letter(identifier) => format!("_{identifier}"),
        None => identifier.to_owned(),
    }
}

/// A public identifier as a function.
pub(super) fn function(prefix: &str, identifier: &str) -> String {
    let name = format!("{prefix}_{identifier}");
    if is_reserved(&name) { name + "_value" } else { name }
}

/// An argument for each texture, which any function may take beside its own.
pub(super) fn textures(module: &Module) -> Vec<String> {
    let mut namer = Namer::default();
    let arguments = module.functions.iter().flat_map(|function| &function.arguments);
    arguments.map(|argument| argument.name).chain(TAKEN_BESIDE_TEXTURES).for_each(|name| namer.reserve(name));
    module.textures.iter().map(|texture| namer.local(&texture.name)).collect()
}

/// Text for a line comment. What is escaped could end the comment, or the script element, block
/// comment or template string that the shader is pasted into.
pub(super) fn comment(text: &str) -> String {
    let escaped = |c: char| match c == ' ' || (c.is_ascii_graphic() && !"<*`$".contains(c)) {
        true => c.to_string(),
        false => c.escape_unicode().to_string(),
    };
    let comment: String = text.chars().map(escaped).collect();
    // In GLSL and HLSL, a last backslash would take the next line into the comment.
    if comment.ends_with('\\') { comment + "." } else { comment }
}

/// Hands out identifiers that differ from each other.
#[derive(Default)]
pub(super) struct Namer {
    /// How often each was asked for.
    taken: HashMap<String, usize>,
}

impl Namer {
    pub(super) fn local(&mut self, wanted: &str) -> String {
        let mut name = snake_case(&wanted.chars().take(LONGEST_LOCAL).collect::<String>());
        if !starts_with_letter(&name) || starts_like_gl(&format!("{name}_")) {
            name = format!("value_{name}").trim_end_matches('_').to_owned();
        } else if is_reserved(&name) || IN_USE.split(' ').any(|word| word == name) {
            name += "_value";
        }
        self.unique(name)
    }

    /// Keeps a name from being handed out.
    pub(super) fn reserve(&mut self, name: &str) {
        self.taken.insert(name.to_owned(), 1);
    }

    /// Has a capital after the prefix, which no output's name can.
    pub(super) fn helper(&mut self, prefix: &str, wanted: &str) -> String {
        let name = snake_case(&wanted.chars().take(LONGEST_LOCAL).collect::<String>()).to_upper_camel_case();
        self.unique(format!("{prefix}_{}{name}", if starts_with_letter(&name) { "" } else { "Node" }))
    }

    fn unique(&mut self, base: String) -> String {
        let mut name = base.clone();
        while self.taken.contains_key(&name) {
            let count = self.taken.entry(base.clone()).or_default();
            *count += 1;
            name = format!("{base}_{count}");
        }
        self.taken.insert(name.clone(), 1);
        name
    }
}
