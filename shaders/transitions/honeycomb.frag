#version 330 core
// Hexagonal tiles flip over in a wave from the centre, with the new picture on their backs.
#include "../lib/lookup.glsl"
#include "../lib/noise.glsl"
#include "../lib/transition.glsl"

const float CELLS = 2.2, STAGGER = 1.0;
const vec2 PITCH = vec2(1.0, 1.7320508);

void main() {
    vec2 place = CELLS * centred(resolution);
    vec2 one = round(place / PITCH) * PITCH, other = (floor(place / PITCH) + 0.5) * PITCH;
    vec2 middle = distance(place, one) < distance(place, other) ? one : other;
    float turn = 0.85 * min(length(middle) / CELLS / length(corner(resolution)), 1.0);
    turn += 0.15 * hash(ivec2(round(2.0 * middle / PITCH)));
    float flipped = clamp(progress * (1.0 + STAGGER) - STAGGER * turn, 0.0, 1.0);

    // A tile tips away from the centre, and shrinks a little to clear its neighbours.
    float lifted = 4.0 * flipped * (1.0 - flipped), facing = max(abs(cos(PI * flipped)), 0.01);
    mat2 hinge = rotation(bearing_of(middle));
    vec2 on_tile = hinge * ((place - middle) * hinge / vec2(facing, 1.0)) / (1.0 - 0.12 * lifted);
    float gap = max(abs(on_tile.x), dot(abs(on_tile), 0.5 * PITCH)) - 0.5;
    float cover = 1.0 - smoothstep(0.001, 1.5 * CELLS * pixel_width(resolution) / facing + 0.002, gap);
    vec2 point = (middle + on_tile) / CELLS;
    colour = cover * (flipped < 0.5 ? look_up(outgoing, point, resolution) : look_up(incoming, point, resolution));
}
