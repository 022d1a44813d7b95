//! Mixtures in which a colour counts for as much as it covers, so that a clear one tints nothing.

use crate::Type;
use crate::ir::Expr;

/// From one value to another. Anything but a colour is mixed component by component.
pub(crate) fn fade<'b>(ty: Type, from: Expr<'b>, to: Expr<'b>, factor: Expr<'b>) -> Expr<'b> {
    if ty != Type::Color || (from.component(3) - to.component(3)).is_always(|difference| difference == 0.0) {
        return from.mix(to, factor);
    }
    let arguments = [("a", from), ("b", to), ("factor", factor)];
    from.builder.helper("mix colors", "Each counts for as much as its alpha.", arguments, |[a, b, factor]| {
        let [cover_a, cover_b] = [a, b].map(|color| color.component(3).saturate());
        let within = factor.saturate().named("within");
        let cover = cover_a.mix(cover_b, within).named("cover");
        // An overshoot is not weighted, or it would run away where the cover reaches 0.
        let weighted =
            cover.if_equal(0.0, within, (within * cover_b).divide_by_nonzero(cover)) + (factor - within);
        let share = cover_a.if_equal(cover_b, factor, weighted).named("share");
        a.builder.join(&[a.first(3).mix(b.first(3), share), a.component(3).mix(b.component(3), factor)])
    })
}

/// A term of a weighted sum, and how much of its weight shows. For anything but a colour, all does.
pub(super) fn premultiplied(ty: Type, value: Expr) -> [Expr; 2] {
    if ty != Type::Color {
        return [value, value.builder.constant(&[1.0])];
    }
    let cover = value.component(3).saturate().named("cover");
    [value.with_first(value.first(3) * cover), cover]
}

/// A sum of [`premultiplied`] terms as a straight one, given the sum of the weights and of how much of them shows.
pub(super) fn straightened<'b>(ty: Type, sum: Expr<'b>, weights: Expr<'b>, shown: Expr<'b>) -> Expr<'b> {
    if ty == Type::Color { sum.with_first(sum.first(3) * weights.divide(shown)) } else { sum }
}
