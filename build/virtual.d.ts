declare module 'virtual:page-code' {
  const source: string;
  export default source;
}
