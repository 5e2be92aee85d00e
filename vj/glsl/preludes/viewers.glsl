// What glslViewer, The Book of Shaders and GLSL Sandbox fill.

float u_delta = vj_delta;

int u_frame = vj_tick;

vec4 u_date = vj_date(0.0);

vec2 surfaceSize = vec2(vj_resolution.x / vj_resolution.y, 1.0);

vec2 surfacePosition = (vj_uv() - 0.5) * vec2(vj_resolution.x / vj_resolution.y, 1.0);

vec4 v_color = vec4(1.0);
