// What every transition has.

uniform sampler2D outgoing;
uniform sampler2D incoming;
uniform float progress;
uniform vec2 resolution;
out vec4 colour;

vec4 blend(float share) {
    vec2 uv = gl_FragCoord.xy / resolution;
    return mix(texture(outgoing, uv), texture(incoming, uv), share);
}

// A pixel changes over when its turn comes, from 0 to 1. None has begun at the start, and all are done at the end.
vec4 in_turn(float turn, float softness) {
    return blend(smoothstep(turn, turn + softness, progress * (1.0 + softness)));
}
