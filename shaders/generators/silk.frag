#version 330 core
// A ribbon of smoke: straight threads, seen through a plane that is stirred by one shear after another.
// The kick spreads the ribbon, the mids stir it, and the hats send glints along the threads.
#include "motion.glsl"
#include "rig.glsl"
#include "shapes.glsl"

uniform vec2 resolution;
uniform float master_palette;
uniform float bass, mid, high_hit, mid_time, high_time, build, drop;

uniform float phase;     // integral of speed = 1 [-5, 5]
uniform float scale;     // = 1 [0.4, 2.5] log
uniform float shape;     // = 0.6 [0, 1] how hard it is stirred
uniform float detail;    // = 16 [3, 40] log threads across the ribbon
uniform float hue;       // = 0 [0, 1]
uniform float glow;      // = 0.4 [0, 1] smoke between the threads
uniform float reaction;  // = 1 [0, 2] how much the music moves it
uniform float breadth;   // = 0.4 [0.15, 1.2] log the width of the ribbon
uniform vec3 shade;      // = #ff2a6a
uniform vec3 light;      // = #ffb860

out vec4 colour;

const int SHEARS = 6;
const int BROAD = 3;       // of them follow the speed alone, and the rest follow the mids too
const float FINER = 1.36;  // each shear's frequency against the last
const mat2 NEXT_WAY = mat2(-0.22, 0.9755, -0.9755, -0.22);

// A shear keeps areas, as a stirred fluid does, so the threads fold and never cross.
vec2 stirred(vec2 point) {
    float strength = 0.35 + 0.9 * shape + 0.14 * reaction * build, frequency = 1.3;
    vec2 way = vec2(1.0, 0.0);
    for (int n = 0; n < SHEARS; n++) {
        float order = float(n);
        float clock = n < BROAD ? 0.018 * phase * (1.0 + 0.37 * order) : 0.011 * order * (0.4 * phase + mid_time);
        float shear = sin(frequency * dot(point, way) + turned(clock) + 2.0 * order) * min(0.6 + order, 1.0);
        point += vec2(-way.y, way.x) * shear * strength / frequency;
        way = NEXT_WAY * way;
        frequency *= FINER;
    }
    return point;
}

// One veil of threads, `across` running from -1 to 1. It is brightest where it folds and is seen edge on.
float veil(float across, float along, float pixel) {
    float slope = length(vec2(dFdx(across), dFdy(across))), threads = 0.5 * detail * across;
    float edge_on = min(slope / pixel * breadth * 0.5, 2.0);
    float start = hash(ivec2(floor(threads + 0.5), 3));
    float glint = bell(from_whole(0.25 * along - fract(0.12 * high_time) + start), 0.07);
    float thread = stripes(threads, 0.14, 0.5 * detail * slope + 1e-5) * (1.0 + 6.0 * reaction * high_hit * glint);
    return bell(across, 1.25) * (thread + 0.5 * glow * bell(across, 0.9)) * (0.3 + edge_on * edge_on);
}

void main() {
    vec2 point = centred(resolution) / scale;
    if (resolution.y > resolution.x) point = point.yx;
    float pixel = pixel_width(resolution) / scale;
    vec2 flow = stirred(1.25 * point) / 1.25;
    float spread = breadth * (1.0 + reaction * (0.2 * bass + 0.8 * drop - 0.25 * build));
    float twist = sin(1.1 * flow.x + turned(0.03 * phase));

    float front = (flow.y - 0.2 * twist) / (spread * (0.9 + 0.4 * twist));
    float back = (mix(flow.y, point.y, 0.3) + 0.35 * twist) / (spread * (1.2 - 0.5 * twist));
    Rig lamps = rig(master_palette, shade, light, turn_hue(shade, -0.24), hue);
    vec3 lit = mix(lamps.shade, lamps.light, smoothstep(-0.4, 0.7, front)) * veil(front, flow.x, pixel);
    lit *= 1.1 + 0.5 * reaction * mid;
    lit += lamps.accent * veil(back, flow.x, pixel) * 0.9;
    colour = exposed(lit);
}
