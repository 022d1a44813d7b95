//! A graph that uses one kind of node in every way that a file can.

use graph_eval::Type;
use graph_eval::internal::{Category, Descriptor, Field, FieldKind, Wiring};

/// What the cases are wired to.
const FEEDS: [(&str, &str); 6] = [
    ("first", "ValueNoise(frequency: 3, seed: 11, dimensions: 3, animate: true)"),
    ("second", "ValueNoise(frequency: 2, seed: 12)"),
    ("tint", r##"Colorize(value: Link("first"), stops: [(0, "#20408060"), (1, "#ffc030")])"##),
    ("other tint", r##"Colorize(value: Link("second"), stops: [(0, "#d03010"), (1, "#30e0f090")])"##),
    ("clock", "Time(speed: 0.4)"),
    ("pulse", r#"Remap(value: Link("clock", "wave"), to_min: 1.5, to_max: 3)"#),
];

const MANY_PLACES: &str = "count: 12, lacunarity: 1, gain: 1, seed_step: 0, shift: (0.0755, 0.057)";

/// A value, or none, for each field of the kind.
type Case = Vec<Option<String>>;

pub fn graph(kind: &Descriptor) -> String {
    let mut nodes = String::new();
    for (name, case, ports) in cases(kind) {
        let fields = kind
            .fields
            .iter()
            .zip(case)
            .filter_map(|(field, value)| Some(format!("{}: {}", field.name, value?)));
        nodes += &format!("    \"{name}\": {}({}),\n", kind.kind, fields.collect::<Vec<_>>().join(", "));
        for port in kind.outputs[..ports].iter().map(|port| port.name) {
            nodes += &format!("    \"{name}.{port}\": Output(value: Link(\"{name}\", \"{port}\")),\n");
            // A part's marks may be too sparse for a few points to meet one.
            if kind.category == Category::Parts && ["bare", "wired"].contains(&name.as_str()) {
                let mean = format!("{name}.{port} at many places");
                nodes += &format!(
                    "    \"{mean}\": Octaves(source: Link(\"{name}\", \"{port}\"), {MANY_PLACES}),\n"
                );
                nodes += &format!("    \"{name}.{port} mean\": Output(value: Link(\"{mean}\")),\n");
            }
        }
    }
    for (name, feed) in FEEDS.iter().rev() {
        if nodes.contains(&format!("Link(\"{name}\"")) {
            nodes.insert_str(0, &format!("    \"{name}\": {feed},\n"));
        }
    }
    format!("(version: 1, settings: (size: (96, 64)), nodes: {{\n{nodes}}})\n")
}

/// Each with its name, and how many of the kind's outputs are sampled.
fn cases(kind: &Descriptor) -> Vec<(String, Case, usize)> {
    let each = |value: &dyn Fn(usize, &Field) -> Option<String>| -> Case {
        kind.fields.iter().enumerate().map(|(index, field)| value(index, field)).collect()
    };
    // A simulation would take seconds for each case and time.
    let quick = |field: &Field| (field.name == "resolution" && field.default != "0").then(|| "48".to_owned());
    let wired = |feeds: [&'static str; 2]| {
        each(&|index, field| if is_input(field) { Some(link(feeds[index % 2])) } else { quick(field) })
    };
    let (grey, colored) = (wired(["first", "second"]), wired(["tint", "other tint"]));
    let whole = [
        ("bare", each(&|_, _| None)),
        ("defaults", each(&|_, field| Some(field.default.to_owned()))),
        ("wired", grey.clone()),
        ("colored", colored.clone()),
        ("changed", each(&|index, field| grey[index].clone().or_else(|| changed(index, field)))),
        ("driven", each(&|index, field| grey[index].clone().or_else(|| driven(index, field)))),
    ];
    let mut cases: Vec<(String, Case, usize)> = Vec::new();
    let mut add = |name: String, case: Case, ports: usize| {
        if cases.iter().all(|(_, known, _)| *known != case) {
            cases.push((name, case, ports));
        }
    };
    whole.into_iter().for_each(|(name, case)| add(name.to_owned(), case, kind.outputs.len()));

    // Every choice, and every pair of them, since most pairs have a kernel of their own.
    let choices: Vec<(usize, String)> = (kind.fields.iter().enumerate())
        .flat_map(|(index, field)| alternatives(field).into_iter().map(move |choice| (index, choice)))
        .collect();
    for (position, (index, choice)) in choices.iter().enumerate() {
        let name = format!("{} {choice}", kind.fields[*index].name);
        let with = |base: &Case, index: usize, choice: &String| {
            let mut case = base.clone();
            case[index] = Some(choice.clone());
            case
        };
        let single = with(&grey, *index, choice);
        add(name.clone(), single.clone(), kind.outputs.len());
        add(format!("{name} colored"), with(&colored, *index, choice), 1);
        for (other, second) in choices[position..].iter().filter(|(other, _)| other != index) {
            add(format!("{name} {} {second}", kind.fields[*other].name), with(&single, *other, second), 1);
        }
    }
    cases
}

/// The choices other than the default.
pub fn alternatives(field: &Field) -> Vec<String> {
    let flag = (field.kind == FieldKind::Flag).then(|| vec!["false".to_owned(), "true".to_owned()]);
    field.choices().or(flag).into_iter().flatten().filter(|choice| choice != field.default).collect()
}

fn is_input(field: &Field) -> bool {
    let is_named_so = ["value", "color", "base", "layer"].contains(&field.name);
    field.is_picture() || (field.wiring == Wiring::Pulled && is_named_so)
}

fn link(node: &str) -> String {
    format!("Link(\"{node}\")")
}

/// Somewhere in its slider's range, and different for each field and component.
fn changed(index: usize, field: &Field) -> Option<String> {
    let [least, most] = field.range;
    let number = |component: usize| {
        format!(
            "{:.3}",
            least + (most - least) * (0.21 + 0.053 * index as f32 + 0.07 * component as f32).fract()
        )
    };
    Some(match field.kind {
        FieldKind::Typed(Type::Float) => number(0),
        FieldKind::Typed(_) | FieldKind::Any => format!("({})", [0, 1, 2].map(number).join(", ")),
        FieldKind::Seed => "4000000007".to_owned(),
        FieldKind::Flag => "true".to_owned(),
        FieldKind::Formula => r#""a * b.x + sin(c.x * 3) - d.x""#.to_owned(),
        FieldKind::Stops => r##"[(0.8, "#f00"), (0.2, "#0000ff80"), (0.5, (2, 1, 0, 0.5))]"##.to_owned(),
        FieldKind::Points => "[(0.9, 0), (0.1, 2), (0.5, 1), (0.6, 0.4)]".to_owned(),
        _ => return None,
    })
}

fn driven(index: usize, field: &Field) -> Option<String> {
    match field.wiring {
        Wiring::Never => (field.name == "animate").then(|| "true".to_owned()),
        Wiring::Uniform => Some(link("pulse")),
        _ => Some(link(if field.range[1] > 2.0 { "pulse" } else { ["first", "second"][index % 2] })),
    }
}
