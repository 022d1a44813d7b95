//! Translated expressions and their types. WGSL infers what GLSL and HLSL must be told.

use std::fmt;

use super::Language;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Bool,
    Int,
    Uint,
    Float,
    /// A literal such as `2`, which takes the kind of what it meets.
    Whole,
    /// By its place among the translator's.
    Struct(usize),
    Texture,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Ty {
    pub(super) kind: Kind,
    pub(super) width: usize,
}

impl Ty {
    pub(super) fn scalar(kind: Kind) -> Self {
        Self { kind, width: 1 }
    }

    /// A scalar or vector type, by its name in WGSL.
    pub(super) fn named(name: &str) -> Option<Self> {
        let (letter, width) = match *name.as_bytes() {
            _ if name == "bool" => return Some(Self::scalar(Kind::Bool)),
            [letter, b'3', b'2'] => (letter, 1),
            [b'v', b'e', b'c', width @ b'2'..=b'4', letter] => (letter, usize::from(width - b'0')),
            _ => return None,
        };
        let kind = match letter {
            b'i' => Kind::Int,
            b'u' => Kind::Uint,
            b'f' => Kind::Float,
            _ => return None,
        };
        Some(Self { kind, width })
    }

    /// Of a scalar or a vector.
    pub(super) fn spelled(self, language: Language) -> String {
        let (scalar, letter) = match self.kind {
            Kind::Bool => ("bool", "b"),
            Kind::Int | Kind::Whole => ("int", "i"),
            Kind::Uint => ("uint", "u"),
            Kind::Float | Kind::Struct(_) | Kind::Texture => ("float", ""),
        };
        match (self.width, language) {
            (1, _) => scalar.to_owned(),
            (width, Language::Glsl) => format!("{letter}vec{width}"),
            (width, Language::Hlsl) => format!("{scalar}{width}"),
        }
    }
}

/// An expression's outermost operator, loosest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Form {
    Conditional,
    Binary,
    Unary,
    Atom,
    Literal,
}

#[derive(Clone)]
pub(super) struct Term {
    pub(super) text: String,
    pub(super) form: Form,
    pub(super) ty: Ty,
    /// The scalar in every component, if that is what this vector is.
    pub(super) repeats: Option<Box<Self>>,
}

impl fmt::Display for Term {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}

impl Term {
    pub(super) fn new(text: String, form: Form, ty: Ty) -> Self {
        Self { text, form, ty, repeats: None }
    }

    pub(super) fn literal(token: &str) -> Self {
        let kind = match token {
            _ if token.ends_with('u') => Kind::Uint,
            _ if token.contains(['.', 'e']) && !token.starts_with("0x") => Kind::Float,
            _ => Kind::Whole,
        };
        Self::new(token.to_owned(), Form::Literal, Ty::scalar(kind))
    }

    pub(super) fn call<'t>(function: &str, arguments: impl IntoIterator<Item = &'t Self>, ty: Ty) -> Self {
        let arguments: Vec<&str> = arguments.into_iter().map(|argument| argument.text.as_str()).collect();
        Self::new(format!("{function}({})", arguments.join(", ")), Form::Atom, ty)
    }

    /// Gives a whole number the kind that it is used as, because GLSL ES converts nothing unasked.
    pub(super) fn used_as(self, kind: Kind) -> Self {
        match (self.ty.kind, kind) {
            (Kind::Whole, Kind::Float) => Self::new(self.text + ".0", self.form, Ty::scalar(kind)),
            (Kind::Whole, Kind::Uint) => Self::new(self.text + "u", self.form, Ty::scalar(kind)),
            (Kind::Whole, _) => Self { ty: Ty::scalar(Kind::Int), ..self },
            _ => self,
        }
    }

    /// For a place where the language itself repeats a scalar.
    pub(super) fn narrowed(&self) -> &Self {
        self.repeats.as_deref().unwrap_or(self)
    }

    pub(super) fn within(&self, form: Form) -> String {
        if self.form < form { format!("({self})") } else { self.text.clone() }
    }
}
