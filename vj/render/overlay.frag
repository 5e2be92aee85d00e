#version 330 core
uniform sampler2D picture;
uniform vec4 box, tint;
out vec4 colour;

void main() {
    colour = tint * texture(picture, (gl_FragCoord.xy - box.xy) / box.zw);
}
