//! Well-formed graphs with awkward numbers, which random text would seldom reach.

#![no_main]

use graph_eval::Graph;
use graph_eval::internal::{Field, FieldKind, REGISTRY, Wiring};
use libfuzzer_sys::arbitrary::{Result, Unstructured};

const NUMBERS: [&str; 16] = [
    "0", "1", "-1", "0.5", "2", "3", "-0.0", "0.3", "90", "1e-7", "1e-45", "16777217", "4294967296", "1e20",
    "3.4e38", "-3.4e38",
];
const SETTINGS: [&str; 4] =
    ["", "tile: true, loop_seconds: 2", "size: (1, 65536), tile: true", "seed: 4294967295, loop_seconds: 1e-30"];

fn numbers(dice: &mut Unstructured, count: usize) -> Result<String> {
    Ok((0..count).map(|_| dice.choose(&NUMBERS).copied()).collect::<Result<Vec<_>>>()?.join(", "))
}

fn value(dice: &mut Unstructured, field: &Field, links: &[String]) -> Result<String> {
    if field.wiring != Wiring::Never && !links.is_empty() && dice.arbitrary()? {
        return Ok(dice.choose(links)?.clone());
    }
    let count = dice.int_in_range(1..=4)?;
    let mut list = |item: fn(&mut Unstructured) -> Result<String>| {
        Ok(format!("[{}]", (0..count).map(|_| item(dice)).collect::<Result<Vec<_>>>()?.join(", ")))
    };
    match field.kind {
        FieldKind::Stops => list(|dice| Ok(format!("({}, ({}))", numbers(dice, 1)?, numbers(dice, 4)?))),
        FieldKind::Points => list(|dice| Ok(format!("({})", numbers(dice, 2)?))),
        FieldKind::Any if count == 3 => Ok(format!("Color({})", numbers(dice, 4)?)),
        FieldKind::Typed(_) | FieldKind::Any => Ok(format!("({})", numbers(dice, count)?)),
        FieldKind::Seed => Ok(dice.arbitrary::<u32>()?.to_string()),
        FieldKind::Flag => Ok(dice.arbitrary::<bool>()?.to_string()),
        _ => Ok(dice.choose(&field.choices().unwrap_or(vec![field.default.to_owned()]))?.clone()),
    }
}

fn text(dice: &mut Unstructured) -> Result<String> {
    let (settings, mut nodes, mut links) = (dice.choose(&SETTINGS)?, String::new(), Vec::new());
    for index in 0..dice.int_in_range(1..=6)? {
        let kind = dice.choose(REGISTRY)?;
        nodes += &format!("\"n{index}\": {}(", kind.kind);
        for field in kind.fields {
            if dice.arbitrary()? {
                nodes += &format!("{}: {}, ", field.name, value(dice, field, &links)?);
            }
        }
        nodes += "),\n";
        links.push(format!("Link(\"n{index}\", \"{}\")", dice.choose(kind.outputs)?.name));
    }
    Ok(format!("(settings: ({settings}), nodes: {{\n{nodes}\"out\": Output(value: {})}})", links[links.len() - 1]))
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(text) = text(&mut Unstructured::new(bytes)) {
        noiseloom_fuzz::exercise(&Graph::parse(&text).expect("it is well formed"));
    }
});
