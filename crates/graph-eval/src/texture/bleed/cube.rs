//! Which texels meet at the edges of a cube map's faces.

/// A face's directions in space.
struct Face {
    right: [i32; 3],
    down: [i32; 3],
    outward: [i32; 3],
}

const FACES: [Face; 6] = [
    Face { right: [0, 0, -1], down: [0, -1, 0], outward: [1, 0, 0] },
    Face { right: [0, 0, 1], down: [0, -1, 0], outward: [-1, 0, 0] },
    Face { right: [1, 0, 0], down: [0, 0, 1], outward: [0, 1, 0] },
    Face { right: [1, 0, 0], down: [0, 0, -1], outward: [0, -1, 0] },
    Face { right: [1, 0, 0], down: [0, -1, 0], outward: [0, 0, 1] },
    Face { right: [-1, 0, 0], down: [0, -1, 0], outward: [0, 0, -1] },
];

/// The face, column and row of the texel that is at `place`, if that is one step past exactly one edge.
pub(super) fn across_edge(side: i32, face: u32, place: [i32; 2]) -> Option<(u32, [i32; 2])> {
    let is_inside = |index: i32| (0..side).contains(&index);
    if place.iter().any(|index| !(-1..=side).contains(index)) || is_inside(place[0]) == is_inside(place[1]) {
        return None;
    }
    // The texel's centre, folded over the edge, in half texels from the cube's own centre.
    let [u, v] = place.map(|index| (2 * index + 1 - side).clamp(-side, side));
    let Face { right, down, outward } = &FACES[face as usize];
    let center = [0, 1, 2].map(|axis| right[axis] * u + down[axis] * v + outward[axis] * (side - 1));

    let along = |direction: [i32; 3]| (0..3).map(|axis| center[axis] * direction[axis]).sum::<i32>();
    let (index, next) = (0..).zip(&FACES).find(|(_, next)| along(next.outward) == side)?;
    Some((index, [next.right, next.down].map(|direction| (along(direction) + side - 1) / 2)))
}
