//! Constructors and built-in functions, which is where the languages differ most.

use super::Language::{Glsl, Hlsl};
use super::Translator;
use super::term::{Form, Kind, Term, Ty};

const PIXEL: Ty = Ty { kind: Kind::Float, width: 4 };

impl Translator {
    pub(super) fn call(&mut self, name: &str, arguments: Vec<Term>) -> Option<Term> {
        if let Some((parameters, result)) = self.functions.get(name) {
            let arguments: Vec<Term> = arguments
                .into_iter()
                .zip(parameters)
                .map(|(argument, ty)| argument.used_as(ty.kind))
                .collect();
            return Some(Term::call(name, &arguments, *result));
        }
        let kind = arguments.iter().map(|argument| argument.ty.kind).find(|&kind| kind != Kind::Whole);
        let constructed = match *name.as_bytes() {
            [b'v', b'e', b'c', width @ b'2'..=b'4'] => {
                Some(Ty { kind: kind?, width: usize::from(width - b'0') })
            }
            _ => Ty::named(name),
        };
        let kind = constructed.map_or(kind, |ty| Some(ty.kind))?;
        let arguments: Vec<Term> = arguments.into_iter().map(|argument| argument.used_as(kind)).collect();
        match constructed {
            Some(ty) => Some(self.construct(ty, &arguments)),
            None => self.builtin(name, &arguments),
        }
    }

    pub(super) fn construct(&self, ty: Ty, arguments: &[Term]) -> Term {
        let name = ty.spelled(self.language);
        match arguments {
            [scalar] if scalar.ty.width < ty.width => {
                let vector = match (self.language, scalar.form) {
                    (Glsl, _) => Term::call(&name, arguments, ty),
                    (Hlsl, Form::Literal) => Term::call(&name, vec![scalar; ty.width], ty),
                    (Hlsl, _) => Term::new(format!("({name}){}", scalar.within(Form::Atom)), Form::Unary, ty),
                };
                Term { repeats: (scalar.ty.kind == ty.kind).then(|| Box::new(scalar.clone())), ..vector }
            }
            _ => Term::call(&name, arguments, ty),
        }
    }

    fn builtin(&mut self, name: &str, arguments: &[Term]) -> Option<Term> {
        let ty = arguments.first()?.ty;
        let named = |name: &str, ty: Ty| Term::call(name, arguments, ty);
        Some(match (name, arguments, self.language) {
            ("select", [otherwise, then, condition], _) => self.select(condition, then, otherwise),
            ("min" | "max", [a, b], _) => Term::call(name, [a, b.narrowed()], ty),
            ("saturate", [value], Glsl) => Term::new(format!("clamp({value}, 0.0, 1.0)"), Form::Atom, ty),
            ("textureLoad", _, Glsl) => named("texelFetch", PIXEL),
            ("textureLoad", [texture, at, level], Hlsl) => {
                Term::new(format!("{texture}.Load(int3({at}, {level}))"), Form::Atom, PIXEL)
            }
            ("fract", _, Hlsl) => named("frac", ty),
            ("mix", _, Hlsl) => named("lerp", ty),
            // HLSL's gives integers.
            ("sign", _, Hlsl) => self.construct(ty, &[named(name, ty)]),
            ("bitcast", _, Glsl) => named("floatBitsToUint", Ty { kind: Kind::Uint, ..ty }),
            ("bitcast", _, Hlsl) => named("asuint", Ty { kind: Kind::Uint, ..ty }),
            ("dot" | "length" | "any" | "all", ..) => named(name, Ty::scalar(ty.kind)),
            (
                "abs" | "exp2" | "floor" | "fract" | "log2" | "mix" | "pow" | "saturate" | "sign" | "sqrt"
                | "step" | "sin" | "cos" | "normalize",
                ..,
            ) => named(name, ty),
            _ => return None,
        })
    }

    fn select(&mut self, condition: &Term, then: &Term, otherwise: &Term) -> Term {
        let ty = then.ty;
        match (condition.ty.width, self.language) {
            (1, _) => {
                let [condition, then, otherwise] =
                    [condition, then, otherwise].map(|term| term.within(Form::Binary));
                Term::new(format!("{condition} ? {then} : {otherwise}"), Form::Conditional, ty)
            }
            (_, Glsl) => Term::call("mix", [otherwise, then, condition], ty),
            (width, Hlsl) => {
                self.selected_widths.insert(width);
                let function = format!("{}_Select{width}", self.prefix);
                Term::call(&function, [condition, then.narrowed(), otherwise.narrowed()], ty)
            }
        }
    }

    /// The functions that the text so far calls in place of a built-in. They go before it.
    pub(crate) fn stand_ins(&self) -> String {
        let function = |&width: &usize| {
            let components: Vec<String> = "xyzw"[..width]
                .chars()
                .map(|axis| format!("condition.{axis} ? a.{axis} : b.{axis}"))
                .collect();
            format!(
                "// HLSL 2021 has no ?: for vectors, and earlier versions have no select.
float{width} {}_Select{width}(bool{width} condition, float{width} a, float{width} b) {{
    return float{width}({});
}}

",
                self.prefix,
                components.join(", ")
            )
        };
        self.selected_widths.iter().map(function).collect()
    }
}
