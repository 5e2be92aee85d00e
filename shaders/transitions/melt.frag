#version 330 core
// The old picture runs down the wall like wet paint.
#include "../lib/lookup.glsl"
#include "../lib/noise.glsl"
#include "../lib/transition.glsl"

void main() {
    vec2 point = centred(resolution);
    float top = corner(resolution).y, soft = 0.02 + pixel_width(resolution);
    float late = 0.55 * line_noise(1.7 * point.x, 1) + 0.33 * line_noise(6.0 * point.x, 2);
    late += 0.12 * line_noise(17.0 * point.x, 3);
    float run = smoothstep(0.0, 1.0, 1.6 * progress - 0.6 * late), fallen = 2.0 * (top + soft) * run;
    // The top falls furthest, so the paint bunches up as it goes.
    vec2 from = vec2(point.x, point.y + fallen * mix(0.45, 0.8, 0.5 + 0.5 * point.y / top));
    float gap = point.y - (top + soft - fallen);
    vec4 under = look_up(incoming, point, resolution);
    under.rgb *= 1.0 - 2.4 * run * (1.0 - run) * exp(-8.0 * abs(gap));
    colour = mix(look_up(outgoing, from, resolution), under, smoothstep(-soft, soft, gap));
}
