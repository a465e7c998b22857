export const writeSkill = (world, id, name, head = '') =>
  world.write(
    `${id === 'codex' ? '.agents' : '.claude'}/skills/${name}/SKILL.md`,
    `---\nname: ${name}\ndescription: An example.\n${head}---\nThe steps of ${name}.\n`,
  );
