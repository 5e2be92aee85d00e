#version 330 core
// A flight through the old picture, streaking, into the new one.
#include "../lib/lookup.glsl"
#include "../lib/noise.glsl"
#include "../lib/transition.glsl"

const int TAPS = 8;

void main() {
    vec2 point = centred(resolution);
    float gone = progress * progress, left = (1.0 - progress) * (1.0 - progress);
    float grain = hash(ivec2(gl_FragCoord.xy));
    float turn = 0.22 + 0.35 * length(point) / length(corner(resolution));
    float share = smoothstep(turn, turn + 0.25, progress);
    colour = vec4(0.0);
    for (int tap = 0; tap < TAPS; tap++) {
        float streak = 3.5 * gone * left * ((float(tap) + grain) / float(TAPS) - 0.5);
        vec4 going = look_up(outgoing, point * exp(streak - 2.2 * gone), resolution);
        vec4 coming = look_up(incoming, point * exp(streak + 1.6 * left), resolution);
        // Squares add as light does, so the streaks stay bright.
        colour += mix(going * going, coming * coming, share);
    }
    colour = sqrt(colour / float(TAPS));
}
