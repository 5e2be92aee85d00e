#version 330 core
// The picture leaps forward on the kick, streaking as it comes. A build leans in, and a drop hits hardest.
#include "../lib/effect.glsl"
#include "../lib/noise.glsl"

uniform float build;
uniform float drop;

uniform float punch;   // = 0.5 [0, 1]
uniform float blur;    // = 0.6 [0, 1]
uniform float twist;   // = 0.2 [0, 1] left on one beat, and right on the next
uniform float fringe;  // = 0.5 [0, 1] colours the streaks

void main() {
    vec2 point = centred(resolution);
    float blow = punch * (kick() * (1.0 + 0.6 * drop) + 0.4 * build * build);
    point = rotation(0.4 * twist * blow * cos(PI * mod(beat, 2.0))) * point * exp(-0.35 * blow);
    float grain = hash(ivec2(gl_FragCoord.xy));
    int taps = int(clamp(40.0 * blur * blow, 3.0, 14.0));
    vec4 sum = vec4(0.0), total = vec4(0.0);
    for (int tap = 0; tap < taps; tap++) {
        float along = (float(tap) + grain) / float(taps), end = 2.0 * along - 1.0;
        vec4 weight = vec4(mix(vec3(0.4), max(vec3(end, 1.0 - 2.0 * abs(end), -end), 0.0), fringe), 1.0);
        vec4 texel = seen(point * exp(-0.45 * blur * blow * along));
        sum += vec4(texel.rgb * texel.rgb, texel.a) * weight;
        total += weight;
    }
    sum /= total;
    colour = shown(sqrt(sum.rgb), sum.a);
}
