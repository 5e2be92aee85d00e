#version 330 core
// An oscilloscope whose trace runs through a braid of strands.
// The kick fattens the braid, the mids twist it, and the hats light the graticule.
#include "motion.glsl"
#include "rig.glsl"
#include "shapes.glsl"

uniform vec2 resolution;
uniform float master_palette;
uniform sampler2D waveform;
uniform float high_hit, mid_time, high_time, beat, energy, build, drop;

uniform float phase;     // integral of speed = 1 [-5, 5]
uniform float scale;     // = 1 [0.4, 1.8] log the height
uniform float shape;     // = 0.4 [0, 1] how tightly the braid twists
uniform float detail;    // = 9 [2, 18] strands
uniform float hue;       // = 0 [0, 1]
uniform float glow;      // = 0.4 [0, 1]
uniform float reaction;  // = 1 [0, 2] how much the music moves it
uniform float span;      // = 0.3 [0.1, 0.95] log the share of the waveform that is shown
uniform vec3 shade;      // = #2a38ff the strands behind
uniform vec3 light;      // = #20ffc0 the strands in front

out vec4 colour;

const vec3 HOT = vec3(1.0, 0.45, 0.2);  // the trace itself
const int TAPS = 12;
const float SAMPLES = 1024.0;

// The sound, smoothed by a bell, and its slope, at a place from -1 to 1. A tap between two samples reads their mean.
vec2 trace(float along) {
    float place = 0.5 * SAMPLES * (1.0 + span * along), first = 2.0 * floor(0.5 * place) - float(TAPS - 2);
    vec2 sum = vec2(0.0);
    for (int n = 0; n < TAPS; n++) {
        float tap = first + 2.0 * float(n), gap = (tap - place) / float(TAPS), inside = max(1.0 - gap * gap, 0.0);
        sum += texture(waveform, vec2(tap / SAMPLES, 0.5)).r * inside * vec2(inside, 4.0 * gap / float(TAPS));
    }
    return sum / (float(TAPS) * 8.0 / 15.0) * vec2(1.0, 0.5 * SAMPLES * span);
}

float graticule(vec2 point, float pixel) {
    const float CELLS = 4.0;
    vec2 grid = CELLS * point + 0.5, gap = abs(fract(grid) - 0.5) / CELLS;
    float tick = fill(min(box(gap, vec2(0.016, 0.001)), box(gap, vec2(0.001, 0.016))), pixel);
    return tick * (0.08 + 2.0 * reaction * high_hit * pulse(0.4 * high_time + hash(ivec2(floor(grid)))));
}

void main() {
    vec2 point = centred(resolution), reach = corner(resolution);
    if (reach.y > reach.x) point = point.yx;
    float pixel = pixel_width(resolution), run = max(reach.x, reach.y), along = point.x / run;
    float taper = scale * (1.0 - 0.7 * along * along);
    vec2 sound = trace(along) * vec2(1.0, 1.0 / run) * 2.6 * reaction;
    float squeeze = inversesqrt(1.0 + sound.x * sound.x);
    sound *= vec2(squeeze, squeeze * squeeze * squeeze);

    float swell = 2.6 * point.x - turned(0.07 * phase);
    float girth = 1.0 + reaction * (0.07 * energy * pulse(beat) + 0.7 * drop - 0.35 * build);
    vec2 radius = taper * girth * vec2(0.58 + 0.16 * sin(swell), 0.42 * cos(swell));
    float pitch = 0.3 + 3.0 * shape + 1.5 * reaction * build, count = round(detail);
    vec2 strand = rotation(pitch * point.x + turned(0.03 * phase + 0.04 * mid_time))[0];
    mat2 next = rotation(TAU / count);

    vec2 amounts = vec2(0.0);
    for (float n = 0.0; n < count; n++) {
        float slope = radius.y * strand.y + radius.x * pitch * strand.x;
        float rise = point.y - radius.x * strand.y, near = 0.5 + 0.5 * strand.x;
        float gap = rise * inversesqrt(1.0 + slope * slope);
        float line = filament(gap, 0.002 + 0.003 * near, pixel) + 0.05 * glow * halo(rise, 0.04);
        amounts += line * vec2(near * near * near, 1.0 - 0.8 * near);
        strand = next * strand;
    }

    vec2 beam = taper * (0.48 * sound + 0.06 * vec2(sin(2.0 * swell), 5.2 * cos(2.0 * swell)));
    float gap = (point.y - beam.x) * inversesqrt(1.0 + beam.y * beam.y);
    Rig lamps = rig(master_palette, shade, light, HOT, hue);
    vec3 front = lamps.light, back = lamps.shade;
    vec3 lit = 1.2 * amounts.x * front + 1.8 * amounts.y * back + mix(back, front, 0.4) * graticule(point, pixel);
    lit += lamps.accent * (7.0 * filament(gap, 0.0025, pixel) + 0.1 * glow) * bell(point.y - beam.x, 0.11);
    colour = exposed(lit);
}
