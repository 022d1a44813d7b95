//! Curves that are made to suit the whole of a picture.

use crate::Type;
use crate::ir::Expr;
use crate::node_api::{Category, Descriptor, Field, Lowering, Port};

const SOURCE: Field =
    Field::any("source", "0.5", "What to adjust. All components get one curve, and alpha stays as it is.");
/// The straight pieces of an equalising curve.
const PIECES: usize = 64;

pub(super) const AUTO_LEVELS: Descriptor = Descriptor {
    kind: "AutoLevels",
    aliases: &["normalize", "auto contrast", "stretch"],
    category: Category::Adjust,
    help: "Stretches its source so that its darkest value is 0 and its brightest 1.",
    fields: &[SOURCE],
    outputs: &[Port::like(&["source"], "The stretched picture. One that is flat stays as it is.")],
    curve: |_| {
        Some(|values, _| {
            let (least, most) = values
                .iter()
                .fold((f32::MAX, f32::MIN), |(least, most), &value| (least.min(value), most.max(value)));
            if least < most { vec![least, most] } else { vec![0.0, 1.0] }
        })
    },
    lower: |node| {
        let [least, most] = [0, 1].map(|end| node.number(&node.curve[end..=end]));
        adjusted(node, |value| value.unmix(least, most).saturate())
    },
    ..Descriptor::PLAIN
};

pub(super) const EQUALIZE: Descriptor = Descriptor {
    kind: "Equalize",
    aliases: &["histogram", "uniform", "percentile", "coverage"],
    help: "Spreads its source's values evenly over 0 to 1. A Step at 0.8 after it then covers a fifth of the picture.",
    outputs: &[Port::like(&["source"], "The share of the picture that is darker.")],
    curve: |_| {
        Some(|values, _| {
            values.sort_unstable_by(f32::total_cmp);
            (0..=PIECES).map(|knot| values[knot * (values.len() - 1) / PIECES]).collect()
        })
    },
    lower: |node| {
        let pieces = node.table("pieces", node.curve.windows(2).map(|ends| [ends[0], ends[1]]));
        adjusted(node, |value| {
            let counter = ("piece", node.constant(&[PIECES as f32]), PIECES as u32);
            let variables = [("passed", node.constant(&[0.0]).widened(value.width()))];
            let [passed] = node.builder.repeat(counter, variables, |piece, [passed]| {
                let [from, to] = pieces(piece).named("ends").xy();
                // A value that many pixels share lands in the middle of their range.
                let level = (value - from).sign().mul_add(0.5, 0.5);
                [passed + from.if_equal(to, level, (value - from).divide(to - from).saturate())]
            });
            passed * (1.0 / PIECES as f32)
        })
    },
    ..AUTO_LEVELS
};

fn adjusted<'b>(node: &Lowering<'b>, curve: impl FnOnce(Expr<'b>) -> Expr<'b>) -> Vec<Expr<'b>> {
    let source = node.input("source");
    let shown = if node.type_of("source") == Type::Color { 3 } else { source.width() };
    vec![source.with_first(curve(source.first(shown)))]
}
