//! What a filtered picture knows beyond a plain one.
//!
//! A context's *footprint* is the part of space that one pixel of the screen covers. A value then stands for the mean
//! over that part. A Float also carries its *spread*, the standard deviation there, which is how a `Step` knows how far
//! to soften, and how a noise that has faded to 0.5 still counts as half above that.

use super::{CheckedNode, Context, Lowering};
use crate::ir::Expr;

/// The standard deviation of an even spread over a width of 1.
pub(crate) const SPREAD_A_WIDTH: f32 = 0.288_675_14;
/// The footprints, in cells, over which a value that is the same all over each cell fades.
const CELL_FADE: [f32; 2] = [0.25, 2.2];

/// How a kind of node gives its mean over a footprint.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Filtering {
    /// It is read four times, across the footprint and its inputs' spreads. One that resamples is read once.
    Averaged,
    /// As `Averaged`, unless the test says that it is linear in each input. Its mean is then that of their means.
    LinearIf(fn(&CheckedNode) -> bool),
    /// Its lowering sees to the footprint and the spreads.
    Own,
    /// It has cells, and fades to its measured mean as they shrink. Once they are gone, it is not computed.
    Fades(for<'b> fn(&Lowering<'b>) -> Grain<'b>),
}

/// How large a node's cells are on screen.
#[derive(Clone, Copy)]
pub(crate) struct Grain<'b> {
    /// The footprint's width, in cells.
    pub(crate) blur: Expr<'b>,
    /// From 0 where it shows in full to 1 where only its mean is left.
    pub(crate) hidden: Expr<'b>,
    /// The blur at which that is 1.
    gone: f32,
}

impl<'b> Grain<'b> {
    /// One that starts to fade at the first blur, and is gone at the second.
    fn easing(blur: Expr<'b>, [start, gone]: [f32; 2]) -> Self {
        Self { blur, hidden: blur.smoothstep(start, gone).named("hidden"), gone }
    }

    /// For a noise, which loses contrast from the start, and is gone once a footprint spans so many `cells`.
    pub(crate) fn of_noise(node: &Lowering<'b>, frequency: Expr<'b>, cells: f32) -> Self {
        Self::easing(node.blur(frequency), [0.0, cells])
    }

    /// For a noise that softens itself, and so keeps its contrast for longer.
    pub(crate) fn of_softened_noise(node: &Lowering<'b>, frequency: Expr<'b>, cells: f32) -> Self {
        let hidden = node.squared_blur(frequency, cells).min(1.0).named("hidden");
        Self { blur: node.blur(frequency), hidden, gone: cells }
    }

    /// For a pattern, which softens its own edges until its cells are small.
    pub(crate) fn of_pattern(node: &Lowering<'b>, frequency: Expr<'b>, cells: f32) -> Self {
        Self::easing(node.blur(frequency), [0.2 * cells, cells])
    }

    /// For a picture that is as good as flat once the footprint has this `width`.
    pub(crate) fn gone_at(context: Context<'b>, width: Expr<'b>) -> Self {
        let size = context.footprint_size().expect("only a filtered picture has a grain");
        Self::easing(size.divide_by_nonzero(width) * CELL_FADE[1], CELL_FADE)
    }

    /// For a node that follows the cells which one of its fields comes from.
    pub(crate) fn of_cells_in(node: &Lowering<'b>, field: &str) -> Self {
        Self::easing(node.input(field).cell_blur(), CELL_FADE)
    }

    /// The same for values that are flat within each cell.
    pub(crate) fn of_flat_cells(self) -> Self {
        Self::easing(self.blur, CELL_FADE)
    }

    /// The same for a noise that is gone once a footprint spans so many `cells`.
    pub(crate) fn gone_after(self, cells: f32) -> Self {
        Self::easing(self.blur, [0.0, cells])
    }

    /// The footprint, against the one at which it is gone.
    pub(crate) fn progress(self) -> Expr<'b> {
        self.blur * self.gone.recip()
    }
}

impl<'b> Lowering<'b> {
    /// The footprint's width, in cells of this `frequency`.
    fn blur(&self, frequency: Expr<'b>) -> Expr<'b> {
        self.squared_blur(frequency, 1.0).sqrt_of_nonnegative().named("blur")
    }

    /// The square of that, in units of so many `cells`. It takes no root, which counts beside a cheap noise.
    pub(crate) fn squared_blur(&self, frequency: Expr<'b>, cells: f32) -> Expr<'b> {
        let [footprint, factors] = self.squared_sides(frequency, cells);
        footprint.dot(factors * 0.5)
    }

    /// The same along each axis that both the footprint and the `frequency` have.
    pub(crate) fn squared_blurs(&self, frequency: Expr<'b>, cells: f32) -> Expr<'b> {
        let [footprint, factors] = self.squared_sides(frequency, cells);
        footprint * factors
    }

    fn squared_sides(&self, frequency: Expr<'b>, cells: f32) -> [Expr<'b>; 2] {
        let footprint = self.context.footprint.expect("only a filtered picture has a blur");
        let axes = frequency.width().min(footprint.width());
        [footprint.first(axes), frequency.first(axes) * cells.recip()].map(|side| side * side)
    }
}

impl<'b> Expr<'b> {
    /// The same Float, as a mean with that standard deviation.
    pub(crate) fn with_spread(self, spread: Expr<'b>) -> Self {
        if self.width() > 1 || spread.is_always(|spread| spread == 0.0) {
            self
        } else {
            self.with_note(spread)
        }
    }

    /// `None` unless the picture is filtered, and this is a Float that varies.
    pub(crate) fn spread(self) -> Option<Self> {
        self.note().map(|note| note.component(0))
    }

    /// The same Float, which comes from cells. It keeps its value in the cell itself, and their [`Grain::blur`].
    pub(crate) fn of_cells(self, sharp: Expr<'b>, blur: Expr<'b>) -> Self {
        let spread = self.spread().unwrap_or_else(|| self.builder.constant(&[0.0]));
        self.with_note(self.builder.join(&[spread, sharp, blur]))
    }

    /// Its value in the sample's own cell, for what takes it as that cell's name, such as a hash.
    pub(crate) fn sharp(self) -> Self {
        self.note().filter(|note| note.width() > 1).map_or(self, |note| note.component(1))
    }

    /// The [`Grain::blur`] of the cells that it comes from, or 0.
    pub(crate) fn cell_blur(self) -> Self {
        let note = self.note().filter(|note| note.width() > 1);
        note.map_or_else(|| self.builder.constant(&[0.0]), |note| note.component(2))
    }

    /// A value and all that goes with it, as the one result of a function.
    pub(crate) fn packed(self) -> Self {
        self.note().map_or(self, |note| self.builder.join(&[self, note]))
    }

    /// The reverse of [`packed`](Self::packed), for a value of that `width`.
    pub(crate) fn unpacked(self, width: usize) -> Self {
        match &[0, 1, 2, 3][width..self.width()] {
            [] => self,
            note => self.component(0).with_note(self.swizzle(note)),
        }
    }
}

impl<'b> Context<'b> {
    /// The same context with another footprint, if it has any.
    pub(crate) fn with_footprint(self, change: impl FnOnce(Expr<'b>) -> Expr<'b>) -> Self {
        Self { footprint: self.footprint.map(|footprint| change(footprint).named("footprint")), ..self }
    }

    /// The footprint's widths along the axes of a space in which one of our directions points where `turn` says.
    pub(super) fn with_turned_footprint(self, turn: impl Fn(Expr<'b>) -> Expr<'b>) -> Self {
        self.with_footprint(|footprint| {
            let (builder, axes) = (footprint.builder, footprint.width());
            let side = |axis: usize| {
                let way = builder.constant(&[0, 1, 2].map(|other| f32::from(other == axis)));
                turn(way).first(axes) * footprint.component(axis)
            };
            let squares =
                (0..axes).map(side).fold(builder.constant(&[0.0]), |sum, side| side.mul_add(side, sum));
            squares.sqrt_of_nonnegative()
        })
    }

    /// The same context for a position that is pushed by an amount with this `spread`.
    pub(crate) fn scattered(self, spread: Option<Expr<'b>>) -> Self {
        let Some(width) = spread.map(|spread| spread * SPREAD_A_WIDTH.recip()) else { return self };
        self.with_footprint(|footprint| footprint.mul_add(footprint, width * width).sqrt_of_nonnegative())
    }

    /// The length of the footprint's side.
    pub(crate) fn footprint_size(self) -> Option<Expr<'b>> {
        let half = self.pixel.builder.constant(&[0.5; 2]);
        self.footprint.map(|footprint| footprint.first(2).dot(half).named("footprint_size"))
    }

    /// The least width of an edge along x and y: a pixel or, where that is wider, the footprint.
    pub(crate) fn edge_widths(self) -> Expr<'b> {
        self.footprint.map_or(self.pixel, |footprint| footprint.first(2).max(self.pixel.abs()))
    }

    /// The same for an edge that runs any way.
    pub(crate) fn edge_width(self) -> Expr<'b> {
        self.footprint_size()
            .map_or(self.pixel_size(), |size| size.max(self.pixel_size()).named("edge_width"))
    }
}
