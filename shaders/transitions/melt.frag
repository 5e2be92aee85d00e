#version 330 core
// The old picture runs down the wall like wet paint.
#include "../lib/lookup.glsl"
#include "../lib/noise.glsl"
#include "../lib/transition.glsl"

const int TAPS = 6;

void main() {
    vec2 point = centred(resolution);
    float top = corner(resolution).y, soft = 0.02 + pixel_width(resolution);
    float late = 0.55 * line_noise(1.7 * point.x, 1) + 0.33 * line_noise(6.0 * point.x, 2);
    late += 0.12 * line_noise(17.0 * point.x, 3);
    float run = smoothstep(0.0, 1.0, 1.6 * progress - 0.6 * late), fallen = 2.0 * (top + soft) * run;
    // Running paint smears, which also keeps fine detail from flashing as it falls.
    float grain = hash(ivec2(gl_FragCoord.xy));
    vec4 paint = vec4(0.0);
    for (int tap = 0; tap < TAPS; tap++) {
        float along = (float(tap) + grain) / float(TAPS);
        paint += look_up(outgoing, point + vec2(0.0, 0.3 * fallen + min(0.6 * fallen, 0.16) * along), resolution);
    }
    float gap = point.y - (top + soft - fallen);
    vec4 under = look_up(incoming, point, resolution);
    under.rgb *= 1.0 - 2.4 * run * (1.0 - run) * exp(-8.0 * abs(gap));
    colour = mix(paint / float(TAPS), under, smoothstep(-soft, soft, gap));
}
