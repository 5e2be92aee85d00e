#version 330 core
// Fans of laser light in haze, from mirrored heads above and below. They take a new pose every bar.
// The kick flares the heads and opens the fans, the mids roll the haze, and the hats chase along the beams.
#include "motion.glsl"
#include "rig.glsl"
#include "shapes.glsl"

uniform vec2 resolution;
uniform float master_palette;
uniform float mid, high_hit, mid_time, high_time, beat, energy, build, drop;

uniform float phase;     // integral of speed = 1 [-4, 4]
uniform float scale;     // = 1 [0.4, 1.8] log the width of a fan
uniform float shape;     // = 0.6 [0, 1] how far the heads swing
uniform float detail;    // = 6 [2, 16] beams in a fan
uniform float hue;       // = 0 [0, 1]
uniform float glow;      // = 0.45 [0, 1] the haze
uniform float reaction;  // = 1 [0, 2] how much the music moves it
uniform float spacing;   // = 0.7 [0.1, 1] how far apart the heads stand
uniform vec3 shade;      // = #1c48ff the heads above
uniform vec3 light;      // = #18ff58 the heads below

out vec4 colour;

// The swing from -1 to 1 and the opening from 0 to 1, on the way from one pose to the next.
vec2 pose(int seed) {
    float count = 0.25 * beat;
    int now = int(floor(count));
    vec2 dice = mix(hash3(ivec2(now - 1, seed)).xy, hash3(ivec2(now, seed)).xy, eased(fract(count)));
    return vec2(2.0 * dice.x - 1.0, dice.y);
}

// The angle in the middle of a fan and half its width. In a build all heads close in on the centre.
vec2 fan(vec2 head, int seed) {
    vec2 posed = pose(seed);
    float tension = min(reaction * build, 1.0);
    float swing = shape * (0.5 * posed.x + 0.35 * sway(0.045 * phase + 0.3 * float(seed))) * (1.0 - 0.8 * tension);
    float opening = (0.2 + 0.3 * posed.y) * (1.0 - 0.65 * tension);
    opening *= 1.0 + reaction * (0.035 * energy * pulse(beat) + 0.8 * drop);
    return vec2(atan(-head.x, -head.y) * mix(0.75, 1.0, tension) + swing, scale * opening);
}

// The light of a head that points up the picture.
float beams(vec2 point, vec2 head, vec2 aim, float haze, float pixel) {
    vec2 offset = point - head;
    float range = length(offset), count = round(detail), pitch = 2.0 * aim.y / (count - 1.0);
    float angle = atan(offset.x, offset.y + 1e-5) - aim.x + aim.y;
    float beam = clamp(round(angle / pitch), 0.0, count - 1.0), gap = (angle - beam * pitch) * range;
    float dash = bell(from_whole(0.5 * range - fract(0.9 * high_time) + 0.38 * beam), 0.08);
    float chase = 1.0 + 2.0 * reaction * high_hit * dash;
    float core = 8.0 * filament(gap, 0.001 + 0.0005 * range, pixel) * chase + 0.15 * glow * halo(gap, 0.02);
    float sheet = fill((abs(angle - aim.y) - aim.y) * range, 0.01) * 0.2 * glow * haze;
    float flare = (10.0 + 25.0 * reaction * energy * pulse(beat)) * halo(range, 0.018) * bell(range, 0.8);
    return (core * (0.3 + haze) + sheet * haze) / (0.5 + 0.6 * range) + flare;
}

float mirrored(vec2 point, vec2 head, int seed, float haze, float pixel) {
    vec2 aim = fan(head, seed);
    return beams(point, head, aim, haze, pixel) + beams(vec2(-point.x, point.y), head, aim, haze, pixel);
}

void main() {
    vec2 point = centred(resolution), reach = corner(resolution);
    float pixel = pixel_width(resolution), roll = carried(0.25 * mid_time);
    float billow = tiled_noise(1.7 * point + vec2(roll, 0.0));
    float haze = 0.6 * billow + 0.4 * tiled_noise(vec2(4.0, 6.0) * point + 2.5 * billow - roll);
    haze += 0.22 * (bell(from_whole(3.0 * haze), 0.3) - 0.3);
    haze *= haze * (1.7 + 0.2 * reaction * mid);

    Rig lamps = rig(master_palette, shade, light, light, hue);
    vec3 lit = lamps.light * mirrored(point, reach * vec2(spacing, -0.92), 0, haze, pixel);
    point.y = -point.y;
    lit += lamps.shade * 1.8 * mirrored(point, reach * vec2(0.45 * spacing, -0.92), 1, haze, pixel);
    colour = exposed(lit);
}
