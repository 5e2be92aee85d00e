#version 330 core
// A picture seen in perspective, with smooth edges. The three rows take a pixel to a place in it.
uniform sampler2D picture;
uniform vec3 to_u, to_v, to_w;
out vec4 colour;

void main() {
    vec3 pixel = vec3(gl_FragCoord.xy, 1.0);
    vec2 place = vec2(dot(to_u, pixel), dot(to_v, pixel)) / max(dot(to_w, pixel), 1e-6);
    vec2 inside = clamp(min(place, 1.0 - place) / max(fwidth(place), 1e-9) + 0.5, 0.0, 1.0);
    colour = vec4(texture(picture, place).rgb * inside.x * inside.y, 1.0);
}
