export default function P() {
  return <p>{window.innerWidth}</p>;
}
