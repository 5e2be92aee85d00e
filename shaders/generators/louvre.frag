#version 330 core
// Slats that only thicken and thin, and so draw a figure that is not there. It takes a new form every two bars.
// The kick sends out the figure's echoes, the mids bend the slats, and the hats run along them.
#include "motion.glsl"
#include "rig.glsl"
#include "shapes.glsl"

uniform vec2 resolution;
uniform float master_palette;
uniform float mid, high_hit, mid_time, high_time, beat, energy, build, drop;

uniform float phase;     // integral of speed = 1 [-5, 5]
uniform float scale;     // = 1 [0.45, 2] log
uniform float shape;     // = 0.5 [0, 1] how far the figure lifts the slats
uniform float detail;    // = 15 [6, 36] log slats from the centre to the top
uniform float hue;       // = 0 [0, 1] above 0, the echoes take a colour
uniform float glow;      // = 0.25 [0, 1] the slats at rest
uniform float reaction;  // = 1 [0, 2] how much the music moves it
uniform float slant;     // = 0 [-1, 1] turns the slats

out vec4 colour;

// The size of the circle, diamond, triangle or hexagon that passes through a point.
float figure(vec2 point, float kind) {
    vec2 folded = abs(point);
    kind = mod(kind, 4.0);
    if (kind < 1.0) return length(point);
    if (kind < 2.0) return 0.8 * (folded.x + folded.y);
    if (kind < 3.0) return 1.4 * max(0.866 * folded.x + 0.5 * (point.y + 0.12), -point.y - 0.12);
    return 1.08 * max(folded.x, 0.5 * folded.x + 0.866 * folded.y);
}

void main() {
    vec2 point = centred(resolution);
    float forms = stepped(0.125 * beat, 0.12), kick = reaction * energy * pulse(beat);
    float size = 0.62 * scale * (1.0 + 0.08 * kick + reaction * (0.5 * drop - 0.4 * build));
    float radius = mix(figure(point, floor(forms)), figure(point, floor(forms) + 1.0), fract(forms)) / size;

    float body = 1.0 - smoothstep(0.94, 1.06, radius), dome = body * (1.0 - radius * radius);
    float rings = 0.5 + 0.5 * cos(TAU * (1.1 * radius - fract(0.1 * phase + 0.5 * stepped(beat, 0.9))));
    float echo = rings * rings * smoothstep(1.15, 1.5, radius) * halo(radius, 2.2) * (0.6 + 0.4 * reaction * energy);

    vec2 slats = rotation(0.5 * PI * slant) * point;
    float wave = sin(3.0 * slats.x + turned(0.15 * mid_time)) * sin(2.0 * slats.y - turned(0.05 * phase));
    float lift = shape * (0.3 * size * dome + 0.07 * echo) + 0.03 * wave * (0.5 + reaction * (0.3 * mid + 2.0 * build));
    float across = (slats.y - lift) * detail;
    float run = from_whole(0.2 * slats.x - fract(0.25 * high_time) + hash(ivec2(round(across), 1)));
    float glint = 0.2 * min(reaction * high_hit, 1.0) * bell(run, 0.04);
    float shading = 0.5 + 0.3 * dot(point / size, rotation(turned(0.04 * phase) + 1.0)[0]) + 0.15 * dome;
    float duty = 0.16 * glow + body * shading + 0.6 * echo + glint;

    float pixel = length(vec2(dFdx(across), dFdy(across))) + 1e-5;
    float white = stripes(across, duty, pixel) * min(1.5 * duty / pixel, 1.0);
    Rig tints = inks(master_palette, hue);
    colour = vec4(mix(tints.shade, tints.light, body) * white, 1.0);
}
