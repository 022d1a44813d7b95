//! Noiseloom's own WGSL to GLSL or HLSL, statement for statement.
//!
//! A general translator goes through an IR, and gives back numbered temporaries, `while (true)` and no
//! comments. This one keeps them all as written. It reads only the WGSL that the writer and the kernels
//! use, takes it to be valid, and refuses anything else.

mod calls;
mod expressions;
mod term;
mod tokens;

use std::collections::{BTreeSet, HashMap, HashSet};

use self::term::{Kind, Term, Ty};
use self::tokens::Tokens;
use super::interface::Interface;
use super::names;
use crate::Error;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Language {
    Glsl,
    Hlsl,
}

/// WGSL that this module has not been taught.
#[derive(Debug)]
pub(super) struct Fault(String);

type Translated<T = String> = Result<T, Fault>;

impl From<Fault> for Error {
    fn from(Fault(reason): Fault) -> Self {
        Self::Request(format!("this is a fault in Noiseloom: cannot translate a shader: {reason}"))
    }
}

/// Remembers what earlier texts declared.
pub(super) struct Translator {
    language: Language,
    prefix: String,
    /// The name of each, with the types of its members.
    structs: Vec<(String, HashMap<String, Ty>)>,
    is_for_godot: bool,
    /// What no variable may hide.
    globals: HashSet<String>,
    /// The types of each one's parameters and result.
    functions: HashMap<String, (Vec<Ty>, Ty)>,
    /// The type of each one's rows.
    tables: HashMap<String, Ty>,
    /// Those of the current function.
    variables: HashMap<String, Ty>,
    /// Of the vectors that HLSL has had to choose between, component by component.
    selected_widths: BTreeSet<usize>,
}

impl Translator {
    pub(super) fn new(language: Language, interface: &Interface) -> Self {
        Self {
            language,
            prefix: interface.prefix.clone(),
            structs: Vec::new(),
            is_for_godot: false,
            globals: HashSet::new(),
            functions: HashMap::new(),
            tables: HashMap::new(),
            variables: HashMap::new(),
            selected_widths: BTreeSet::new(),
        }
    }

    /// For Godot's dialect of GLSL, in a shader with these uniforms.
    pub(super) fn for_godot<'a>(interface: &Interface, uniforms: impl Iterator<Item = &'a str>) -> Self {
        Self {
            is_for_godot: true,
            globals: uniforms.map(str::to_owned).collect(),
            ..Self::new(Language::Glsl, interface)
        }
    }

    /// What a struct's member is called here. No other name ends in `_`.
    pub(super) fn member(&self, name: &str) -> String {
        if self.is_for_godot && names::GODOT_WORDS.contains(name) {
            format!("{name}_")
        } else {
            name.to_owned()
        }
    }

    /// Names from nodes are never reserved, but one in a kernel may be, as `point` is in HLSL.
    pub(super) fn variable(&self, name: &str) -> String {
        if names::is_reserved(name) || self.globals.contains(name) {
            format!("{name}_")
        } else {
            self.member(name)
        }
    }

    /// An expression of `place`, a `vec3f`, and of `outputs`, the struct that was declared last.
    pub(super) fn surface_expression(&mut self, wgsl: &str) -> Translated {
        let outputs = Ty::scalar(Kind::Struct(self.structs.len() - 1));
        let variables = [("place", Ty { kind: Kind::Float, width: 3 }), ("outputs", outputs)];
        self.variables = variables.map(|(name, ty)| (name.to_owned(), ty)).into();
        Ok(self.expression(&mut Tokens::new(wgsl))?.text)
    }

    /// The name of a float, or of a vector of them.
    pub(super) fn float_type(&self, width: usize) -> String {
        Ty { kind: Kind::Float, width }.spelled(self.language)
    }

    pub(super) fn texture_type(&self) -> &'static str {
        match self.language {
            Language::Glsl => "highp sampler2D",
            Language::Hlsl => "Texture2D<float4>",
        }
    }

    /// Declarations, each of which uses only earlier ones.
    pub(super) fn translate(&mut self, wgsl: &str) -> Translated {
        let (tokens, mut text) = (&mut Tokens::new(wgsl), String::new());
        loop {
            text += &match tokens.take() {
                "" => return Ok(text),
                "struct" => self.structure(tokens)? + "\n\n",
                "const" => self.table(tokens)? + "\n\n",
                "fn" => self.function(tokens)? + "\n\n",
                comment if comment.starts_with("//") => format!("{comment}\n"),
                _ => return Err(tokens.fault("unknown declaration")),
            };
        }
    }

    fn ty(&self, tokens: &mut Tokens) -> Translated<Ty> {
        let name = tokens.take();
        if name == "texture_2d" {
            ["<", "f32", ">"].into_iter().try_for_each(|token| tokens.expect(token))?;
            return Ok(Ty::scalar(Kind::Texture));
        }
        let structure =
            self.structs.iter().position(|(own, _)| own == name).map(|index| Ty::scalar(Kind::Struct(index)));
        Ty::named(name).or(structure).ok_or_else(|| tokens.fault(&format!("unknown type `{name}`")))
    }

    fn spelled(&self, ty: Ty) -> String {
        match ty.kind {
            Kind::Struct(index) => self.structs[index].0.clone(),
            Kind::Texture => self.texture_type().to_owned(),
            _ => ty.spelled(self.language),
        }
    }

    /// A `name: type` of a list, and the comma after it.
    fn typed_name(&self, tokens: &mut Tokens) -> Translated<(String, Ty)> {
        if tokens.eat("@") {
            // Padding, which GLSL's std140 and HLSL's constant buffers add by themselves.
            ["size", "("].into_iter().try_for_each(|token| tokens.expect(token))?;
            tokens.take();
            tokens.expect(")")?;
        }
        let name = tokens.take().to_owned();
        tokens.expect(":")?;
        let ty = self.ty(tokens)?;
        tokens.eat(",");
        Ok((name, ty))
    }

    fn parameters(&self, tokens: &mut Tokens) -> Translated<Vec<(String, Ty)>> {
        tokens.expect("(")?;
        std::iter::from_fn(|| (!tokens.eat(")")).then(|| self.typed_name(tokens))).collect()
    }

    fn structure(&mut self, tokens: &mut Tokens) -> Translated {
        let structure = tokens.take();
        tokens.expect("{")?;
        let (mut lines, mut members) = (String::new(), HashMap::new());
        while !tokens.eat("}") {
            if tokens.peek().starts_with("//") {
                lines += &format!("    {}\n", tokens.take());
            }
            let (name, ty) = self.typed_name(tokens)?;
            lines += &format!("    {} {};\n", self.spelled(ty), self.member(&name));
            members.insert(name, ty);
        }
        self.structs.push((structure.to_owned(), members));
        Ok(format!("struct {structure} {{\n{lines}}};"))
    }

    fn table(&mut self, tokens: &mut Tokens) -> Translated {
        let name = tokens.take();
        ["=", "array", "<"].into_iter().try_for_each(|token| tokens.expect(token))?;
        let ty = self.ty(tokens)?;
        tokens.expect(",")?;
        let length = tokens.take();
        tokens.expect(">")?;
        let rows: Vec<String> = self.arguments(tokens)?.into_iter().map(|row| row.text).collect();
        tokens.expect(";")?;
        self.tables.insert(name.to_owned(), ty);

        let rows = if ty.width == 1 { rows.join(", ") } else { format!("\n    {}\n", rows.join(",\n    ")) };
        let ty = self.spelled(ty);
        Ok(match self.language {
            Language::Glsl => format!("const {ty} {name}[{length}] = {ty}[{length}]({rows});"),
            Language::Hlsl => format!("static const {ty} {name}[{length}] = {{{rows}}};"),
        })
    }

    fn function(&mut self, tokens: &mut Tokens) -> Translated {
        let (name, parameters) = (tokens.take(), self.parameters(tokens)?);
        tokens.expect("->")?;
        let result = self.ty(tokens)?;
        let list: Vec<String> = parameters
            .iter()
            .map(|(name, ty)| format!("{} {}", self.spelled(*ty), self.variable(name)))
            .collect();
        self.functions.insert(name.to_owned(), (parameters.iter().map(|&(_, ty)| ty).collect(), result));
        self.variables = parameters.into_iter().collect();
        Ok(format!(
            "{} {name}({}) {}",
            self.spelled(result),
            list.join(", "),
            self.block(tokens, "", result)?
        ))
    }

    fn block(&mut self, tokens: &mut Tokens, indent: &str, result: Ty) -> Translated {
        tokens.expect("{")?;
        let (inner, mut lines) = (format!("{indent}    "), String::new());
        while !tokens.eat("}") {
            lines += &format!("{inner}{}\n", self.statement(tokens, &inner, result)?);
        }
        Ok(format!("{{\n{lines}{indent}}}"))
    }

    fn statement(&mut self, tokens: &mut Tokens, indent: &str, result: Ty) -> Translated {
        if tokens.peek().starts_with("//") {
            return Ok(tokens.take().to_owned());
        }
        if tokens.eat("if") {
            return Ok(format!("if ({}) {}", self.expression(tokens)?, self.block(tokens, indent, result)?));
        }
        if tokens.eat("for") {
            tokens.expect("(")?;
            let start = self.statement(tokens, indent, result)?;
            let mut condition = self.expression(tokens)?.text;
            // Godot takes a condition that starts with a type's name for a declaration.
            if self.is_for_godot && condition.starts_with("float(") {
                condition = format!("({condition})");
            }
            tokens.expect(";")?;
            let step = self.assignment(tokens)?;
            tokens.expect(")")?;
            return Ok(format!("for ({start} {condition}; {step}) {}", self.block(tokens, indent, result)?));
        }
        let statement = if tokens.eat("let") || tokens.eat("var") {
            self.declaration(tokens)?
        } else if tokens.eat("return") {
            format!("return {}", self.expression(tokens)?.used_as(result.kind))
        } else if tokens.eat("break") {
            "break".to_owned()
        } else {
            self.assignment(tokens)?
        };
        tokens.expect(";")?;
        Ok(statement + ";")
    }

    fn declaration(&mut self, tokens: &mut Tokens) -> Translated {
        let name = tokens.take();
        let (ty, value) = if tokens.eat(":") {
            // WGSL starts a variable at zero. A struct's members are all assigned next.
            let ty = self.ty(tokens)?;
            (
                ty,
                (!matches!(ty.kind, Kind::Struct(_)))
                    .then(|| self.construct(ty, &[Term::literal("0").used_as(ty.kind)])),
            )
        } else {
            tokens.expect("=")?;
            let value = self.expression(tokens)?.used_as(Kind::Int);
            (value.ty, Some(value))
        };
        self.variables.insert(name.to_owned(), ty);
        let value = value.map(|value| format!(" = {value}")).unwrap_or_default();
        Ok(format!("{} {}{value}", self.spelled(ty), self.variable(name)))
    }

    fn assignment(&mut self, tokens: &mut Tokens) -> Translated {
        let place = self.expression(tokens)?;
        match tokens.take() {
            "++" => Ok(format!("{place}++")),
            operator @ ("=" | "+=" | "-=" | "*=" | "/=") => {
                Ok(format!("{place} {operator} {}", self.expression(tokens)?.used_as(place.ty.kind)))
            }
            _ => Err(tokens.fault("unknown statement")),
        }
    }
}
