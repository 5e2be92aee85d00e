#version 330 core
// A copy that, unlike a blit, is blended into its target.
uniform sampler2D picture;
out vec4 colour;

void main() { colour = texelFetch(picture, ivec2(gl_FragCoord.xy), 0); }
