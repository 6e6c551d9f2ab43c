export const incidents = () => null;
export const rollout = () => null;
