use crate::ir::Expr;
use crate::node_api::{
    BakeContext, Category, CheckedNode, Context, Descriptor, Field, Lowering, Port, Seams, fit_to_period,
};

pub(super) const TIME: Descriptor = Descriptor {
    kind: "Time",
    aliases: &["clock", "seconds", "pulse", "oscillate"],
    category: Category::Time,
    help: "The clock, for things that move.",
    fields: &[Field::float("speed", "1", "Multiplies the time.").range(0.0, 4.0)],
    outputs: &[
        Port::float("value", "Seconds, times the speed. It never comes back, so it breaks a loop."),
        Port::float("wave", "Swings from 0 to 1 and back, `speed` times a second. It fits itself to a loop."),
    ],
    is_clock: true,
    seams: |node, seams| {
        if seams.port == 0 {
            seams.break_looping(node, "raw time jumps at the end of the loop; its `wave` output does not");
        }
    },
    lower: |node| {
        let (time, speed) = (node.context.time, node.input("speed"));
        let (swings, _) = fit_to_period(speed, node.context.duration, 1.0);
        node.note_fit("speed", || if node.is_read("wave") { swings } else { speed });
        vec![time * speed, ((time * swings).fract() * 360.0).cos().mul_add(-0.5, 0.5)]
    },
    ..Descriptor::PLAIN
};

pub(super) const RETIME: Descriptor = Descriptor {
    kind: "Retime",
    aliases: &["delay", "slow", "freeze", "time shift"],
    category: Category::Time,
    help: "Plays its source faster, slower, earlier or later. It still loops.",
    fields: &[
        Field::source("What to play."),
        Field::float("speed", "1", "Above 1 is faster, 0 is frozen, and negative runs backwards.")
            .range(-4.0, 4.0),
        Field::float(
            "offset",
            "0",
            "Seconds to skip ahead. Wire a picture here, and each place has its own time.",
        )
        .range(0.0, 4.0),
    ],
    outputs: &[Port::like(&["source"], "The source at that time.")],
    shares_bakes: |node| !node.are_constant(&["speed", "offset"]),
    lower: |node| {
        let (context, speed) = (node.context, node.input("speed"));
        let time = context.time.mul_add(speed, node.input("offset")).named("retimed");
        let retimed =
            Context { time, duration: context.duration.map(|duration| duration * speed), ..context };
        let retimed = retimed.rebaked(node.are_constant(&["speed", "offset"]), |bake| BakeContext {
            time: bake.time.mul_add(speed, node.input("offset")),
            pace: bake.pace * speed,
            ..bake
        });
        vec![node.resample("source", retimed)]
    },
    ..Descriptor::RESAMPLING
};

pub(super) const SCROLL: Descriptor = Descriptor {
    kind: "Scroll",
    aliases: &["pan", "drift", "rise", "conveyor"],
    category: Category::Time,
    help: "Slides its source along as time passes. In a loop it travels at least once across the image, so that it comes back.",
    fields: &[
        Field::source("What to slide."),
        Field::vec3("velocity", "(0.25, 0, 0)", "Images a second, right and down.").range(-1.0, 1.0),
    ],
    outputs: &[Port::like(&["source"], "The sliding picture.")],
    makes_period: true,
    distance: Some(scrolled_distance),
    seams: scroll_seams,
    lower: scroll,
    ..Descriptor::RESAMPLING
};

fn scroll_seams(node: &CheckedNode, seams: &mut Seams) {
    let source = node.seams_of("source");
    if (0..3).any(|axis| source.axes[axis].is_some() && node.component("velocity", axis) != Some(0.0)) {
        seams.break_looping(node, "its source does not tile along the way that it scrolls");
    }
}

/// The velocity, and the period that the source is given.
fn fitted<'b>(node: &Lowering<'b>) -> [Expr<'b>; 2] {
    let (velocity, period) = (node.input("velocity"), node.context.period.expect("Scroll makes a period"));
    let Some(duration) = node.context.duration else { return [velocity, period] };
    // Where space does not repeat yet, it is made to after the length of the journey.
    let journey = (velocity * duration).abs().named("journey");
    let period = period.if_equal(0.0, journey.if_equal(0.0, 0.0, journey.max(1.0)), period).named("period");
    let fitted = (fit_to_period(velocity.divide(period), Some(duration), 1.0).0 * period).named("velocity");
    // With no loop left, as under a frozen clock, nothing needs to fit.
    [duration.if_equal(0.0, velocity, fitted), period]
}

fn scroll<'b>(node: &Lowering<'b>) -> Vec<Expr<'b>> {
    let (context, [velocity, period]) = (node.context, fitted(node));
    node.note_fit("velocity", || velocity);
    // Where the source repeats, whole laps are left out, so that the position stays as fine as it began.
    let lap = (period * node.repeats("source")).named("lap");
    let wrapped = part_of_lap(velocity.divide(lap), context.time).mul_add(-lap, context.position);
    let position = lap.if_equal(0.0, velocity.mul_add(-context.time, context.position), wrapped);
    let scrolled = Context { period: Some(period), ..context.at(position.named("scrolled")) };
    // A bake repeats after 1 where this makes a period, and fits whole copies of itself into that.
    let scrolled = scrolled.rebaked(true, |bake| {
        if context.duration.is_none() {
            return bake;
        }
        let moves =
            if node.are_constant(&["velocity"]) { node.input("velocity") } else { node.constant(&[1.0]) };
        BakeContext { period: bake.period.if_equal(0.0, moves.sign().abs(), bake.period), ..bake }
    });
    vec![node.resample("source", scrolled)]
}

fn scrolled_distance<'b>(node: &Lowering<'b>, of_source: Expr<'b>) -> Expr<'b> {
    let [velocity, period] = fitted(node);
    (period * node.repeats("source")).if_equal(0.0, (velocity * node.context.time).abs(), 0.0) + of_source
}

fn part_of_lap<'b>(rate: Expr<'b>, time: Expr<'b>) -> Expr<'b> {
    let comment = "rate x time, less whole laps. The large products are exact, so it holds for days.";
    rate.builder.helper("part of lap", comment, [("rate", rate), ("time", time)], |[rate, time]| {
        let coarse_rate = ((rate * 4096.0).floor() * (1.0 / 4096.0)).named("coarse_rate");
        let coarse_time = ((time * (1.0 / 256.0)).round() * 256.0).named("coarse_time");
        let laps = (coarse_rate * coarse_time).fract() + (coarse_rate * (time - coarse_time)).fract();
        let laps = (rate - coarse_rate).mul_add(time, laps).named("laps");
        laps - laps.round()
    })
}
