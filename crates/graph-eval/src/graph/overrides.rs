//! Changes to a graph from outside: its Params, its fields and its seed.

use super::{Graph, typed_color};
use crate::error::suggestion;
use crate::format::{DECIMAL_COMMA, Value, stray_character};
use crate::node_api::{Field, FieldKind, Input, Literal};
use crate::{Error, Picture, Type, nodes};

impl Graph {
    /// Changes a Param, which keeps its type. One number fills a vector, and a colour is linear RGB or RGBA.
    pub fn set_param(&mut self, name: &str, value: &[f32]) -> Result<(), Error> {
        self.set_param_to(name, |_| Ok(Value::vector(value)))
    }

    /// Gives every Image node whose `file` is written just so these pixels, in place of that file's.
    ///
    /// ```
    /// use graph_eval::{Graph, Picture, Samples};
    ///
    /// let mut graph = Graph::parse(r#"(nodes: {"paint": Image(file: "paint"), "out": Output(value: Link("paint"))})"#)?;
    /// graph.set_image("paint", Picture::new([2, 1], 1, Samples::U8(vec![0, 255]))?);
    /// assert_eq!(graph.compile("out")?.sample([0.75, 0.5, 0.0], 0.0)[0], 1.0);
    /// # Ok::<(), graph_eval::Error>(())
    /// ```
    pub fn set_image(&mut self, file: &str, picture: Picture) {
        self.files.supply(file, picture);
        self.check();
    }

    /// Changes the seed in its settings.
    pub fn set_seed(&mut self, seed: u32) -> Result<(), Error> {
        self.edit(|document| document.set_setting("seed", &Value::Number(seed.into())))
    }

    /// Changes a Param, or a field given as `node.field`, to a value written as in a file.
    ///
    /// A vector needs no brackets, and a colour's hex code no quotes or `#`.
    pub fn set(&mut self, target: &str, value: &str) -> Result<(), Error> {
        let outcome = match target.rsplit_once('.').filter(|_| self.params().all(|(name, _)| name != target))
        {
            Some((node, field)) => self.set_field(node, field, value),
            None => self.set_param_to(target, |ty| match Value::typed(value) {
                Some(typed) if ty == Type::Color => typed_color::read(value, typed),
                typed => typed.ok_or_else(|| format!("must be a {ty:?}, not `None`")),
            }),
        };
        outcome
            .map_err(|error| stray_character(value).map_or(error, |stray| Error::Request(stray.to_owned())))
    }

    /// `read` gives the value for a Param of that type.
    fn set_param_to(
        &mut self,
        name: &str,
        read: impl Fn(Type) -> Result<Value, String>,
    ) -> Result<(), Error> {
        let names = || self.params().map(|(name, _)| name);
        let param = self.checked().params().find(|node| node.public_name() == name).ok_or_else(|| {
            Error::Request(format!("there is no Param `{name}`{}", suggestion(name, names())))
        })?;
        let (index, ty) = (param.index, param.type_of("value"));
        let refused = |reason: String| Error::Request(format!("Param `{name}` {reason}"));
        let value = read(ty).map_err(refused)?;
        let Literal { ty: given, components: [x, y, z, w] } = Literal::read(&value).map_err(refused)?;
        let components = match (given, ty) {
            (Type::Float, Type::Color) => [x, x, x, 1.0],
            (Type::Float, _) => [x; 4],
            (Type::Vec3, Type::Color) => [x, y, z, 1.0],
            _ if given.components() == ty.components() => [x, y, z, w],
            _ => return Err(refused(value.is_not(&format!("a {ty:?}")))),
        };
        self.edit(|document| document.set_field(index, "value", &Value::of_type(ty, components)))
    }

    fn set_field(&mut self, node: &str, field: &str, text: &str) -> Result<(), Error> {
        let names = || self.document().nodes().iter().map(|node| node.name.as_str());
        let index = self.document().find(node).ok_or_else(|| {
            Error::Request(format!("there is no node `{node}`{}", suggestion(node, names())))
        })?;
        if self.checked().nodes[index]
            .as_ref()
            .is_some_and(|node| node.is_subgraph() || node.descriptor.shows_file())
        {
            self.former_files = self.files();
        }
        let kind = &self.document().nodes()[index].kind;
        let node =
            self.checked().nodes[index].as_ref().ok_or_else(|| Error::Request(nodes::unknown_kind(kind)))?;
        let slot = node.find_field(field).map_err(Error::Request)?;
        let name = node.field(slot).name.to_owned();
        let Some(value) = Value::typed(text) else {
            return self.edit(|document| document.clear_field(&[index], &name));
        };
        let value = fit_to_field(&node.field(slot), node.incoming[slot].ty, text, value)
            .map_err(|reason| Error::Request(format!("`{name}` {reason}")))?;
        self.edit(|document| document.set_field(index, &name, &value))
    }
}

/// What to write in a field that now holds a `held`, for `text` that as RON is `value`.
fn fit_to_field(field: &Field, held: Type, text: &str, value: Value) -> Result<Value, String> {
    let value = match (field.kind, held) {
        (FieldKind::Typed(Type::Color), _) | (FieldKind::Any, Type::Color) => typed_color::read(text, value)?,
        // Taking the first component, as of a wire, would read `4,5` as 4.
        (FieldKind::Typed(Type::Float), _) if matches!(value, Value::Tuple(_)) => {
            return Err(value.is_not("a number"));
        }
        _ => value,
    };
    // A field that takes anything would turn from a number or a colour into a vector.
    let wants_no_pair = field.kind == FieldKind::Typed(Type::Color)
        || (field.kind == FieldKind::Any && matches!(held, Type::Float | Type::Color));
    if wants_no_pair && is_number_with_comma(text) {
        return Err(format!("is ambiguous: write {}, or {value}; {DECIMAL_COMMA}", text.replace(',', ".")));
    }
    if !matches!(value, Value::Link(_)) {
        Input::read(field, &value)?;
    }
    Ok(value)
}

fn is_number_with_comma(text: &str) -> bool {
    text.split_once(',')
        .is_some_and(|(whole, fraction)| whole.parse::<i64>().is_ok() && fraction.parse::<u64>().is_ok())
}
