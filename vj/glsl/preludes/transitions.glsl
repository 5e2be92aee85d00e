// gl-transitions.

float progress = vj_progress;

float ratio = vj_resolution.x / vj_resolution.y;

uniform sampler2D vj_outgoing;

uniform sampler2D vj_incoming;

vec4 getFromColor(vec2 uv) { return texture(vj_outgoing, uv); }

vec4 getToColor(vec2 uv) { return texture(vj_incoming, uv); }
